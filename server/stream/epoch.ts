import { EventEmitter } from 'node:events';
import type { ShowRef } from '#machines/stream/audience.machine.ts';
import type { Audience } from '#protocol/stream/video.ts';
import { Rendition } from './hls/rendition.ts';
import type { Transmission } from './tables.ts';

export type EpochFacts = Pick<Transmission, 'epoch_name' | 'epoch_number' | 'audience' | 'show'>;

/** The video of one source for one audience. Nothing that it holds passes to the next epoch. */
export class Epoch extends EventEmitter<{ closed: [] }> {
  readonly name: string;
  readonly number: number;
  readonly audience: Audience;
  readonly show: ShowRef | null;
  /** The broadcaster's own quality. It stays empty without ffmpeg. */
  readonly source: Rendition;
  isOpen = true;

  constructor(facts: EpochFacts, now: () => number) {
    super();
    // Every WebRTC viewer listens.
    this.setMaxListeners(0);
    this.name = facts.epoch_name ?? '';
    this.number = facts.epoch_number;
    this.audience = facts.audience;
    this.show = facts.show;
    this.source = new Rendition('source', now);
  }

  close(): void {
    this.isOpen = false;
    this.emit('closed');
    this.source.close();
  }
}
