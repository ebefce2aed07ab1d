import { describe, expect, test } from 'vitest';
import { claimStoredId, coverageProblem, encodeClasses, parseClasses } from '../src/internal';

const parse = (text) => parseClasses({ name: 'classes.csv', bytes: Buffer.from(text) });
const rows = (text) => parse(`id,name,from,object\n${text.replaceAll(';', '\n')}`);

describe('a list that would find its classes everywhere is refused', () => {
  test.each([
    ['one class in 0/1 masks', '1,cup', { 0: 95, 1: 5 }, '"2,background,rest"'],
    ['one class that fills most of the frame', '1,floor', { 0: 10, 1: 90 }, '"2,background,rest"'],
    ['masks of a few objects', '1,cup;2,box;3,can', { 0: 80, 1: 5, 2: 10, 3: 5 }, '"4,background,rest"'],
    ['a background that is never labelled', '1,cup;7,Background', { 0: 95, 1: 5 }, '"7,Background,rest"'],
    ['most labels sent to unlabelled', '0,,rest;1,wall;2,chair', { 0: 10, 1: 30, 2: 10, 9: 50 }, 'leaves out 56%'],
    ['nothing but a background', '1,cup;2,background,rest', { 0: 100 }, 'Only "background"'],
  ])('%s', async (_, text, counts, words) => {
    expect(coverageProblem(await rows(text), [counts])).toContain(words);
  });
});

test.each([
  ['a background', '1,cup;2,background,rest', { 0: 95, 1: 5 }],
  ['scribbles with a backdrop', '1,cup;2,table,,no', { 0: 98, 1: 1, 2: 1 }],
  ['scribbles that store unlabelled as 255', '0,,255;1,cup;2,wall', { 255: 98, 1: 1, 2: 1 }],
  ['whole frames of objects', '1,cup;2,tray', { 0: 10, 1: 30, 2: 60 }],
  ['a few rare classes left out', '0,,rest;1,wall;2,chair', { 0: 15, 1: 50, 2: 25, 9: 10 }],
])('%s can be trained on', async (_, text, counts) => {
  expect(coverageProblem(await rows(text), [counts])).toBeUndefined();
});

test('pixels with no depth may be unlabelled', async () => {
  const [table, counts] = [await rows('1,cup;2,tray'), [{ 0: 62, 1: 8, 2: 30 }]];
  expect(coverageProblem(table, counts, 0.6)).toBeUndefined();
  expect(coverageProblem(table, counts, 0.1)).toContain('no class stands for the rest');
});

test('"rest" takes the ids that no other row claims, and is written back as that word', async () => {
  const table = await rows('1,cup;2,background,rest');
  expect([0, 1, 2, 900, 65_535].map((stored) => table.classOfStored[stored])).toEqual([2, 1, 2, 2, 2]);
  expect((await rows('0,unlabelled;1,cup;2,background,REST')).classOfStored.slice(0, 3)).toEqual([0, 1, 2]);
  const bytes = encodeClasses(table.classes, table.classOfStored);
  expect(bytes.length).toBeLessThan(100);
  expect(await parse(bytes)).toEqual(table);
  expect(claimStoredId(table, 3).classOfStored.indexOf(3)).toBe(65_534);
  await expect(rows('1,cup,rest;2,box,rest')).rejects.toThrow(
    'line 3: the rest already belongs to the class on line 2',
  );
});

test.each(['=1+1', '+cup', '-5', '@home', "'=quoted", '=SUM(A1,B1)'])('the name %s stays text', async (name) => {
  const classes = [{ id: 1, name, color: '#102030', object: true }];
  const bytes = encodeClasses(classes);
  expect(Buffer.from(bytes).toString()).toMatch(/\n1,"?'/);
  expect((await parse(bytes)).classes).toEqual(classes);
});
