import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { Parcel } from './parcel.ts';

const { Receiver } = createRequire(import.meta.url)('ws');
const FRAMING = JSON.stringify(['line', { text: '' }]).length;

test.each([125, 126, 65_535, 65_536, 200_000])('a frame of %i bytes is read by `ws`', (length) => {
  const messages = [
    ['line', { text: 'é'.padEnd(length - FRAMING - 1, 'x') }],
    ['next', {}],
  ];
  const heard = [];
  const receiver = new Receiver({ allowSynchronousEvents: true });
  receiver.on('message', (data, isBinary) => heard.push(isBinary || data));
  receiver.write(new Parcel(messages).bytes(undefined));
  expect(heard[0]).toHaveLength(length);
  expect(heard.map((data) => JSON.parse(data))).toEqual(messages);
});
