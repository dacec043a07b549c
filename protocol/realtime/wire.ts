import type { PayloadOf } from '../event.ts';
import type { socketEvents } from './events.ts';

export type Payload = Record<string, unknown>;
export type Message = [name: string, payload: Payload];
export type Templates = PayloadOf<typeof socketEvents.templates>['templates'];

/** A mask is a positive 32-bit integer. Fields past these travel in the payload. */
export const MASK_BITS = 31;

const isRecord = (value: unknown): value is Payload =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * `[id, rest, mask, values]`, where bit i of the mask says that the template's field i is next in
 * `values`, and `rest` holds any other field. An event without a template stays plain.
 */
export function toCompact([name, payload]: Message, templates: Templates): unknown[] {
  const template = Object.hasOwn(templates, name) ? templates[name] : undefined;
  if (!template) return [name, payload];
  const rest = { ...payload };
  const values: unknown[] = [];
  let mask = 0;
  template.fields.slice(0, MASK_BITS).forEach((field, bit) => {
    if (!Object.hasOwn(rest, field) || rest[field] === undefined) return;
    mask |= 1 << bit;
    values.push(rest[field]);
    delete rest[field];
  });
  return [template.id, rest, mask, values];
}

/** A message that has no payload, or a null one, reads as an empty one. */
export function fromPlain(entry: unknown): Message | undefined {
  if (!Array.isArray(entry)) return undefined;
  const name: unknown = entry[0];
  const payload: unknown = entry[1] ?? {};
  return typeof name === 'string' && isRecord(payload) ? [name, payload] : undefined;
}

function fromCompact(
  [id, rest, mask, values]: unknown[],
  templates: Templates,
): Message | undefined {
  const [name, template] = Object.entries(templates).find(([, one]) => one.id === id) ?? [];
  if (!template || typeof mask !== 'number' || !Array.isArray(values)) return undefined;
  const fields = template.fields.slice(0, MASK_BITS).filter((_, bit) => mask & (1 << bit));
  const message = fromPlain([name, rest]);
  if (!message || fields.length !== values.length) return undefined;
  const listed = Object.fromEntries(
    fields.map((field, at): [string, unknown] => [field, values[at]]),
  );
  return [message[0], { ...message[1], ...listed }];
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * The messages in a frame from the server: one, or a batch, which is an array of them. Whatever
 * cannot be read goes to `onUnreadable`, and the rest of its batch stands.
 */
export function decodeFrame(
  text: string,
  templates: Templates,
  onUnreadable: (entry: unknown) => void,
): Message[] {
  const frame = parseJson(text);
  const entries: unknown[] = Array.isArray(frame) && Array.isArray(frame[0]) ? frame : [frame];
  return entries.flatMap((entry) => {
    const isCompact = Array.isArray(entry) && typeof entry[0] === 'number';
    const message = isCompact ? fromCompact(entry, templates) : fromPlain(entry);
    if (!message) onUnreadable(entry ?? text);
    return message ? [message] : [];
  });
}
