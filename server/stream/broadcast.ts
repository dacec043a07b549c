import { EventEmitter } from 'node:events';
import type { EndReason } from '#protocol/stream/video.ts';
import type { Visitor } from '#server/account/index.ts';
import { Epoch, type EpochFacts } from './epoch.ts';
import type { Feed, FeedHost } from './feed.ts';
import { createHealthMeter, type HealthMeter } from './health.ts';
import { LEASE_MS } from './transmissions.ts';

export interface BroadcastOptions<F extends Feed> {
  streamName: string;
  modelId: number;
  /** The login behind a webcam. An encoder has only its key. */
  visitor: Visitor | undefined;
  firstEpoch: EpochFacts;
  now: () => number;
  createFeed: (host: FeedHost) => F;
}

/** One source on the node that holds it. It knows nothing of the database. */
export class Broadcast<F extends Feed = Feed> extends EventEmitter<{
  flowing: [];
  /** The lease has lapsed, or has been renewed after that. */
  forwarding: [isOn: boolean];
  ended: [reason: EndReason];
}> {
  readonly streamName: string;
  readonly modelId: number;
  readonly visitor: Visitor | undefined;
  readonly feed: F;
  readonly meter: HealthMeter;
  epoch: Epoch;
  isFlowing = false;
  isForwarding = false;
  #now: () => number;
  #hasEnded = false;
  #lapse: NodeJS.Timeout | undefined;

  constructor(options: BroadcastOptions<F>) {
    super();
    // Every WebRTC viewer listens.
    this.setMaxListeners(0);
    this.streamName = options.streamName;
    this.modelId = options.modelId;
    this.visitor = options.visitor;
    this.#now = options.now;
    this.epoch = new Epoch(options.firstEpoch, options.now);
    this.feed = options.createFeed({
      rendition: () => this.epoch.source,
      end: (reason) => this.end(reason),
      flowing: () => {
        if (this.isFlowing) return;
        this.isFlowing = true;
        this.emit('flowing');
      },
    });
    this.meter = createHealthMeter(this.feed.read);
  }

  /** Whether any WebRTC connection is tied to it. */
  get isWatched(): boolean {
    return this.listenerCount('forwarding') > 0;
  }

  /** Closes the running epoch and opens the one that the row names, unless that is old news. */
  follow(facts: EpochFacts): void {
    if (this.#hasEnded || facts.epoch_number <= this.epoch.number) return;
    this.epoch.close();
    this.epoch = new Epoch(facts, this.#now);
    this.feed.cut();
  }

  /** `askedAtMs` is from before the database was asked, so that our lease never outlasts the row's. */
  renewLease(askedAtMs: number): void {
    const leftMs = askedAtMs + LEASE_MS - performance.now();
    if (this.#hasEnded || leftMs <= 0) return;
    clearTimeout(this.#lapse);
    this.#lapse = setTimeout(() => this.#forward(false), leftMs);
    this.#forward(true);
  }

  #forward(isOn: boolean): void {
    if (isOn === this.isForwarding) return;
    this.isForwarding = isOn;
    this.emit('forwarding', isOn);
  }

  /** Only the first reason counts. */
  end(reason: EndReason): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.isForwarding = false;
    clearTimeout(this.#lapse);
    this.emit('ended', reason);
    this.feed.close(reason);
    this.epoch.close();
  }
}
