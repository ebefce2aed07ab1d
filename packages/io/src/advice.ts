// Messages about frames advise the command's flags. Other interfaces put that advice in their own users' words.

type Setting = 'depth-unit' | 'depth-encoding' | 'camera' | 'export';

/** How to name each setting, with the value that is advised if there is one. */
export type Wording = Partial<Record<Setting, (value?: string) => string>>;

/** A flag and its value. A flag with none ends its clause. */
const ADVICE = /(?<=\s)--(depth-unit|depth-encoding|camera|export)(?: ([\w-]+(?:\.\d[\de-]*)?))?/g;

export function reword(message: string, wording: Wording): string {
  return message.replace(ADVICE, (advice, setting: Setting, value?: string) => wording[setting]?.(value) ?? advice);
}
