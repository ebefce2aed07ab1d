// From a camera file's text to its keys and values.
import { damagedError, fileError, type InputFile } from '../input-file';

/** YAML and XML take far longer to parse than JSON. */
const MAX_MARKUP_CHARACTERS = 2 << 20;
const MAX_YAML_NESTING = 64;

type Parser = (text: string, file: InputFile) => unknown;

/** The first whose pattern fits the text, less its `#` comments, reads it. */
const SYNTAXES: readonly (readonly [RegExp, Parser])[] = [
  [/^(\{|\/[/*]|\[\s*\{)/, parseJsonWithComments],
  [/^[-+\d\s.,;e[\]"]+$/i, (text) => ({ K: text.replace(/#.*/g, '').match(/[-+\d.e]+/gi) ?? [] })],
  [/^</, parseXml],
  [/^(Frame Info:|\[[a-z]|[\w.]+ *=|;)/i, parseSettings],
  [/^/, parseYaml],
];

export async function parseCameraText(text: string, file: InputFile): Promise<unknown> {
  // A Markdown fence is blanked, so that lines keep their numbers.
  const bare = text.replace(/^```\w*[ \t]*$/gm, '');
  const start = bare.replace(/#.*/g, '').trim();
  const [, parse] = SYNTAXES.find(([pattern]) => pattern.test(start)) as (typeof SYNTAXES)[number];
  if (parse !== parseJsonWithComments && text.length > MAX_MARKUP_CHARACTERS)
    throw fileError(file, 'is too large to be a camera file.');
  try {
    return await parse(bare, file);
  } catch (error) {
    throw damagedError(file, 'a camera in JSON, YAML, XML, INI or a 3x3 matrix', error);
  }
}

async function parseJsonWithComments(text: string, file: InputFile): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch {
    const { parse } = await import('jsonc-parser');
    const errors: Parameters<typeof parse>[1] = [];
    const content: unknown = parse(
      text.replace(/^[ \t]*#.*/gm, (line) => ' '.repeat(line.length)),
      errors,
      { allowTrailingComma: true },
    );
    if (errors.length === 0) return content;
    const [{ offset }] = errors;
    const before = text.slice(0, offset).split('\n');
    const place = `${before[before.length - 1].slice(-30)}${/.{0,20}/.exec(text.slice(offset))?.[0]}`.trim();
    throw fileError(file, `is not JSON in line ${before.length}${place ? `, at: ${place}` : ', where it ends early.'}`);
  }
}

async function parseYaml(text: string): Promise<unknown> {
  const { Lexer, Parser: YamlParser, parseAllDocuments } = await import('yaml');
  // Values are built by recursion, and V8 can abort the whole process where that fills the stack.
  const parser = new YamlParser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_YAML_NESTING) throw new Error('it nests too deeply');
  }
  // OpenCV's first line is not valid YAML, and `rostopic echo` prints one document after another.
  const document = parseAllDocuments(text.replace(/^\s*%YAML:.*/, ''), { logLevel: 'silent' }).at(0);
  if (document?.errors.length) throw document.errors[0];
  return document?.toJS();
}

async function parseXml(text: string): Promise<unknown> {
  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({ ignoreDeclaration: true, processEntities: false, parseTagValue: false });
  return Object.values(parser.parse(text, true) as object)[0];
}

/** Lines of `key = value` or `key,value`, perhaps under `[sections]`. */
function parseSettings(text: string): unknown {
  const top = new Map<string, string>();
  const sections = new Map<string, typeof top>();
  let section = top;
  for (const line of text.split(/[\r\n]/).map((whole) => whole.replace(/[#;].*/, '').trim())) {
    const split = line.search(/[=,]/);
    if (line.startsWith('[')) sections.set(line.slice(1, -1), (section = new Map<string, string>()));
    else if (split > 0) section.set(line.slice(0, split).trim(), line.slice(split + 1).trim());
  }
  const nested = [...sections].map(([name, entries]) => [name, Object.fromEntries(entries)] as const);
  return { ...Object.fromEntries(top), ...Object.fromEntries(nested) };
}
