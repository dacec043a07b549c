import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeFrame, toCompact } from './wire.ts';

const templates = { 'v3.chat.message': { id: 7, fields: ['username', 'gender', 'message'] } };

function decode(text, known = templates) {
  const unreadable = [];
  return { messages: decodeFrame(text, known, (entry) => unreadable.push(entry)), unreadable };
}

describe('the wire format', () => {
  it('sets bit i when field i is next in the values, and keeps other fields in the payload', () => {
    const message = ['v3.chat.message', { message: 'hi', username: 'ann', extra: 1 }];
    expect(toCompact(message, templates)).toEqual([7, { extra: 1 }, 0b101, ['ann', 'hi']]);
    expect(decode('[7,{"extra":1},5,["ann","hi"]]').messages).toEqual([message]);
  });

  it('gives back any messages, alone or in a batch, whatever their templates', () => {
    const name = fc.constantFrom('a', 'b', 'constructor', '__proto__');
    const fields = ['toString', '__proto__', ...Array.from({ length: 38 }, (_, n) => `f${n}`)];
    const payload = fc
      .array(fc.tuple(fc.constantFrom(...fields), fc.jsonValue({ maxDepth: 2 })), {
        maxLength: 40,
        size: 'max',
      })
      .map((entries) => JSON.parse(JSON.stringify(Object.fromEntries(entries))));
    const template = (id) => fc.shuffledSubarray(fields).map((some) => ({ id, fields: some }));
    fc.assert(
      fc.property(
        fc.array(fc.tuple(name, payload), { minLength: 1 }),
        fc.record({ a: template(0), b: template(1) }, { requiredKeys: [] }),
        (messages, known) => {
          const batch = messages.map((message) => toCompact(message, known));
          expect(decode(JSON.stringify(batch), known)).toEqual({ messages, unreadable: [] });
          expect(decode(JSON.stringify(batch[0]), known).messages).toEqual([messages[0]]);
          expect(decode(JSON.stringify(messages[0]), known).messages).toEqual([messages[0]]);
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  });

  it('drops what it cannot read, and keeps the rest of the batch', () => {
    const { messages, unreadable } = decode(
      '[[99,{},0,[]],[7,{},3,["one"]],["v3.pong"],["x",[]],5]',
    );
    expect(messages).toEqual([['v3.pong', {}]]);
    expect(unreadable).toHaveLength(4);
    expect(decode('not json')).toEqual({ messages: [], unreadable: ['not json'] });
  });

  it('never throws', () => {
    const text = fc.oneof(
      fc.string(),
      fc.json(),
      fc.array(fc.oneof(fc.constant(7), fc.jsonValue())).map(JSON.stringify),
    );
    fc.assert(
      fc.property(text, (frame) => {
        const { messages, unreadable } = decode(frame);
        expect(messages.length + unreadable.length).toBeGreaterThan(0);
      }),
      { seed: 2, numRuns: 500 },
    );
  });
});
