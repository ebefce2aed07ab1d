import { ConfigError } from '@depthcut/core';

export interface Login {
  readonly username?: string;
  readonly password?: string;
}

export interface RedisAddress {
  /** Without the user and the password. */
  readonly url: string;
  /** For messages: also without the options that may follow a `?`. */
  readonly name: string;
  /** To be tried in this order. */
  readonly logins: readonly Login[];
}

/** The password runs to the last `@`, so it may hold any character. */
const PARTS = /^(?<scheme>rediss?:\/\/)(?:(?<username>[^:]*)(?::(?<password>.*))?@)?(?<rest>[^@/][^@]*)$/s;
const DATABASE = /^(\/\d*)?$/;

/** `a%41` is `aA` to whoever encoded it for a URL, and itself to whoever pasted it. Only Redis can tell which. */
function readings(username: string, password: string): Login[] {
  try {
    const decoded = { username: decodeURIComponent(username), password: decodeURIComponent(password) };
    return (username + password).includes('%') ? [decoded, { username, password }] : [decoded];
  } catch {
    return [{ username, password }];
  }
}

export function parseAddress(text: string): RedisAddress {
  const { scheme = '', username = '', password = '', rest = '' } = PARTS.exec(text)?.groups ?? {};
  const url = URL.parse(scheme + rest);
  if (!url || !DATABASE.test(url.pathname)) {
    throw new ConfigError(
      '--queue takes the address of a Redis server, as in redis://HOST:6379 or redis://USER:PASSWORD@HOST:6379/0.',
    );
  }
  return { url: url.href, name: `${scheme}${url.host}${url.pathname}`, logins: readings(username, password) };
}
