/** AMF0, the encoding of RTMP's commands. */

export type AmfValue = number | boolean | string | null | AmfValue[] | { [key: string]: AmfValue };

const MARKER = {
  number: 0,
  boolean: 1,
  string: 2,
  object: 3,
  null: 5,
  undefined: 6,
  map: 8,
  end: 9,
  list: 10,
  date: 11,
  longString: 12,
};
const MAX_DEPTH = 8;

/** Throws a RangeError on anything malformed. */
export function decodeAmf(bytes: Buffer): AmfValue[] {
  let at = 0;
  function take(count: number): Buffer {
    if (at + count > bytes.length) throw new RangeError('A command is cut short.');
    return bytes.subarray(at, (at += count));
  }
  const text = (lengthBytes: number): string =>
    take(take(lengthBytes).readUIntBE(0, lengthBytes)).toString();

  function fields(depth: number): AmfValue {
    const entries: [string, AmfValue][] = [];
    for (let key = text(2); key !== ''; key = text(2)) entries.push([key, value(depth)]);
    take(1);
    return Object.fromEntries(entries);
  }

  function value(depth: number): AmfValue {
    if (depth > MAX_DEPTH) throw new RangeError('A command is nested too deeply.');
    switch (take(1).readUInt8()) {
      case MARKER.number:
        return take(8).readDoubleBE();
      case MARKER.date:
        return take(10).readDoubleBE();
      case MARKER.boolean:
        return take(1).readUInt8() !== 0;
      case MARKER.string:
        return text(2);
      case MARKER.longString:
        return text(4);
      case MARKER.null:
      case MARKER.undefined:
        return null;
      case MARKER.object:
        return fields(depth + 1);
      case MARKER.map:
        take(4);
        return fields(depth + 1);
      case MARKER.list: {
        const items: AmfValue[] = [];
        for (let left = take(4).readUInt32BE(); left > 0; left--) items.push(value(depth + 1));
        return items;
      }
      default:
        throw new RangeError('A command holds an unknown type.');
    }
  }

  const values: AmfValue[] = [];
  while (at < bytes.length) values.push(value(0));
  return values;
}

function encodeText(text: string): Buffer {
  const bytes = Buffer.from(text);
  return Buffer.concat([Buffer.of(bytes.length >> 8, bytes.length), bytes]);
}

function encodeValue(value: AmfValue): Buffer[] {
  if (value === null) return [Buffer.of(MARKER.null)];
  if (typeof value === 'boolean') return [Buffer.of(MARKER.boolean, Number(value))];
  if (typeof value === 'string') return [Buffer.of(MARKER.string), encodeText(value)];
  if (typeof value === 'number') {
    const bytes = Buffer.alloc(9, MARKER.number);
    bytes.writeDoubleBE(value, 1);
    return [bytes];
  }
  const fields = Object.entries(value).flatMap(([key, one]) => [
    encodeText(key),
    ...encodeValue(one),
  ]);
  return [Buffer.of(MARKER.object), ...fields, Buffer.of(0, 0, MARKER.end)];
}

export const encodeAmf = (...values: AmfValue[]): Buffer =>
  Buffer.concat(values.flatMap(encodeValue));
