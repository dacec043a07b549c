import type { SocketEvent } from '#protocol/event.ts';
import { toCompact, type Message, type Templates } from '#protocol/realtime/wire.ts';

/** Messages that go out together. However many sockets get it, each encoding is made once. */
export class Parcel {
  readonly messages: Message[];
  #plain: Buffer | undefined;
  #compact: Buffer | undefined;

  constructor(messages: Message[]) {
    this.messages = messages;
  }

  /** As they go on the wire: a frame for each message, or with templates one for them all. */
  bytes(templates: Templates | undefined): Buffer {
    if (!templates) return (this.#plain ??= toFrames(this.messages));
    if (!this.#compact) {
      const batch = this.messages.map((message) => toCompact(message, templates));
      this.#compact = toFrames(batch.length > 1 ? [batch] : batch);
    }
    return this.#compact;
  }
}

const WHOLE_TEXT_FRAME = 0x81;

/** RFC 6455, section 5.2. A server's frames are not masked, so every socket can be sent the same bytes. */
function headerFor(length: number): Buffer {
  if (length < 126) return Buffer.of(WHOLE_TEXT_FRAME, length);
  if (length < 2 ** 16) return Buffer.of(WHOLE_TEXT_FRAME, 126, length >> 8, length & 0xff);
  const header = Buffer.of(WHOLE_TEXT_FRAME, 127, 0, 0, 0, 0, 0, 0, 0, 0);
  header.writeUInt32BE(length, 6);
  return header;
}

const toFrames = (values: unknown[]): Buffer =>
  Buffer.concat(
    values.flatMap((value) => {
      const text = Buffer.from(JSON.stringify(value));
      return [headerFor(text.length), text];
    }),
  );

/** Identifiers mean something only on one socket, which is told them when it joins. */
export function addTemplates(templates: Templates, events: SocketEvent[]): void {
  for (const { name, payload } of events) {
    const fields = [...Object.keys(payload.shape), 'feed', 'seq'];
    templates[name] ??= { id: Object.keys(templates).length, fields };
  }
}
