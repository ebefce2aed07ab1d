import { createHash } from 'node:crypto';
import { RedisServer, requireRedis } from '@depthcut/testing/internal/node';
import { describe, expect, it } from 'vitest';
import { parseAddress } from '../src/address';
import { TaskQueue } from '../src/task-queue';

const PASSWORDS = ['100%', 'a%41b', 'p@ss:w/o?r#d', '12/34', 'with space\\"', 'pässwörd✓', '[::1]@'];

const ignore = () => undefined;

describe("a queue's address", () => {
  it.each(PASSWORDS)('keeps the password %s out of its name', (password) => {
    const { url, name, logins } = parseAddress(`rediss://me:${password}@hub:6380/2`);
    expect([url, name]).toEqual(['rediss://hub:6380/2', 'rediss://hub:6380/2']);
    expect(logins.at(-1)).toEqual({ username: 'me', password });
  });

  it.each(['redis://:secret', 'redis://:secret@', 'redis://me:1/secret', 'http://:secret@hub', 'secret@hub:6379'])(
    'is not quoted when it is as wrong as %s',
    (text) => expect(() => parseAddress(text)).toThrow(/^--queue takes(?!.*secret)/),
  );

  it('logs in with any password, as it is or encoded, and not with a wrong one', async (context) => {
    requireRedis(context);
    const users = PASSWORDS.flatMap((password, index) => {
      const digest = createHash('sha256').update(password).digest('hex');
      return ['--user', `user${index}`, 'on', `#${digest}`, '~*', '+@all', '-@dangerous', '+info'];
    });
    const redis = await RedisServer.start('--user', 'default', 'off', ...users);
    context.onTestFinished(() => redis.close());
    const connect = (login: string) =>
      TaskQueue.connect(
        redis.url.replace('//', () => `//${login}@`),
        ignore,
      );
    for (const [index, password] of PASSWORDS.entries()) {
      for (const written of [password, encodeURIComponent(password)]) {
        const queue = await connect(`user${index}:${written}`);
        expect(await queue.countSlots()).toBe(0);
        queue.close();
      }
    }
    await expect(connect('user0:secret%41')).rejects.toThrow(/^Redis cannot be reached(?!.*secret).*WRONGPASS/);
  });

  it('does not pass on the password that a server quotes', async (context) => {
    requireRedis(context);
    const redis = await RedisServer.start('--rename-command', 'AUTH', '', '--rename-command', 'HELLO', '');
    context.onTestFinished(() => redis.close());
    const connecting = TaskQueue.connect(redis.url.replace('//', '//:secret@'), ignore);
    await expect(connecting).rejects.toThrow(/^Redis cannot be reached(?!.*secret).*unknown command/);
  });
});
