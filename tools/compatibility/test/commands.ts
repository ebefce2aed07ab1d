// Runs the command lines of the release's pages.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Project } from './project';

/** A block's calls of depthcut. Installing is tried in tools/release, and the rest is for work on depthcut itself. */
export function linesOf(text: string) {
  const lines = text.replaceAll('\\\n', ' ').split('\n');
  return lines
    .map((line) => line.replace(/ +#.*/, '').replace(/^(npm start --|npx depthcut)/, 'depthcut'))
    .filter((line) => /^(depthcut|curl) /.test(line));
}

/** Leaves a server or a worker running, and gives the address that it prints. */
async function start(project: Project, line: string, stops: (() => Promise<unknown>)[]) {
  const child = spawn('sh', ['-c', `exec ${line} 2>&1`], {
    cwd: project.folder,
    env: { ...process.env, ...project.env },
  });
  const ended = once(child, 'close');
  stops.push(() => (child.kill(), ended));
  let printed = '';
  return new Promise<string>((resolve, reject) => {
    child.stdout.on('data', (text) => {
      const ready = /http:\/\/127\.0\.0\.1:\d+(?=\D)|Taking tasks/.exec((printed += text));
      if (ready) resolve(ready[0]);
    });
    void ended.then(() => reject(new Error(`${line} ended: ${printed}`)));
  });
}

/** Sends what the `curl` line would, to the service at `url`. */
async function post(project: Project, line: string, url: string) {
  const body = new FormData();
  for (const [, name, isFile, value] of line.matchAll(/-F (\w+)=(@?)(\S+)/g))
    body.append(name, isFile ? new Blob([readFileSync(project.path(value))]) : value);
  const [, file, address] = /-o (\S+) (\S+)/.exec(line);
  const response = await fetch(url + new URL(address).pathname, { method: 'POST', body });
  project.write(file, new Uint8Array(await response.arrayBuffer()));
  return [response.status, response.headers.get('content-type')];
}

/** Gives the files that the lines wrote, and what servers answered. Ports and Redis are the test's own. */
export async function runLines(project: Project, lines: string[], redisUrl: string) {
  const [before, answers, stops] = [project.times(), [], []];
  let url;
  try {
    for (const line of lines.map((each) => each.replace(/redis:\S+/, redisUrl))) {
      if (/^depthcut (serve|studio)/.test(line)) {
        url = await start(project, `${line} --port 0`, stops);
        answers.push((await fetch(line.includes('serve') ? `${url}/health` : url)).status);
      } else if (line.startsWith('depthcut worker')) await start(project, line, stops);
      else if (line.startsWith('curl')) answers.push(await post(project, line, url));
      else await project.shell(line);
    }
  } finally {
    await Promise.all(stops.map((stop) => stop()));
  }
  return { answers, files: [...project.times()].flatMap(([name, time]) => (before.get(name) === time ? [] : name)) };
}
