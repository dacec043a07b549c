import type { SocketEvent } from '#protocol/event.ts';
import { toCompact, type Message, type Templates } from '#protocol/realtime/wire.ts';

/** Messages that go out together. However many sockets get it, each encoding is made once. */
export class Parcel {
  readonly messages: Message[];
  #plain: Buffer[] | undefined;
  #compact: Buffer[] | undefined;

  constructor(messages: Message[]) {
    this.messages = messages;
  }

  /** A frame for each message, or with templates one frame for them all. */
  frames(templates: Templates | undefined): Buffer[] {
    if (!templates) return (this.#plain ??= this.messages.map(toFrame));
    if (!this.#compact) {
      const batch = this.messages.map((message) => toCompact(message, templates));
      this.#compact = batch.length > 1 ? [toFrame(batch)] : batch.map(toFrame);
    }
    return this.#compact;
  }
}

const toFrame = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

/** Identifiers mean something only on one socket, which is told them when it joins. */
export function addTemplates(templates: Templates, events: SocketEvent[]): void {
  for (const { name, payload } of events) {
    const fields = [...Object.keys(payload.shape), 'feed', 'seq'];
    templates[name] ??= { id: Object.keys(templates).length, fields };
  }
}
