import type { types } from 'mediasoup';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import type { SentTrack } from '#protocol/stream/webrtc.ts';
import type { Visitor } from '#server/account/index.ts';
import { LEASE_MS } from '../transmissions.ts';
import { watchDelivery } from '../webrtc/delivery.ts';
import type { Sfu } from '../webrtc/sfu.ts';
import { checkTracks } from '../webrtc/webcam-feed.ts';

/** A further tab pushes the oldest out. */
const MAX_RECEIVING_TABS = 3;

interface Receiver {
  visitor: Visitor;
  transport: types.WebRtcTransport;
  deliveredMs?: () => Promise<number>;
}

/** One camera on its way to one person. It closes unless it is renewed every few seconds. */
export class Link {
  readonly kind: string;
  readonly id: number;
  readonly sender: Visitor;
  /** Both ends are on this worker. */
  readonly sfu: Sfu;
  readonly receivers = new Map<string, Receiver>();
  #transport: types.WebRtcTransport;
  #producers: types.Producer[] | undefined;
  #lease = setTimeout(() => this.close(), LEASE_MS);

  constructor(
    name: { kind: string; id: number },
    sender: Visitor,
    sfu: Sfu,
    from: types.WebRtcTransport,
  ) {
    this.kind = name.kind;
    this.id = name.id;
    this.sender = sender;
    this.sfu = sfu;
    this.#transport = from;
    this.onClose(() => {
      clearTimeout(this.#lease);
      for (const { transport } of this.receivers.values()) transport.close();
    });
  }

  renew(): void {
    if (!this.#transport.closed) this.#lease.refresh();
  }

  async start(dtls: unknown, tracks: SentTrack[], onArrived: () => void): Promise<void> {
    if (this.#producers) throw streamRefusals.webrtc_invalid({ reason: 'it has already started' });
    this.#producers = [];
    checkTracks(tracks);
    this.#producers = await Promise.all(
      tracks.map((track) => this.#transport.produce(track as types.ProducerOptions)),
    );
    // The first packet gives the first score.
    this.#producers.find(({ kind }) => kind === 'video')?.once('score', onArrived);
    await this.#transport.connect({ dtlsParameters: dtls as types.DtlsParameters });
  }

  async receive(
    visitor: Visitor,
    transport: types.WebRtcTransport,
    rtpCapabilities: types.RtpCapabilities,
  ): Promise<types.Consumer[]> {
    if (this.#transport.closed) throw streamRefusals.connection_gone();
    if (!this.#producers?.length) throw streamRefusals.stream_not_ready();
    const receiver: Receiver = { visitor, transport };
    this.receivers.set(transport.id, receiver);
    transport.observer.once('close', () => this.receivers.delete(transport.id));
    const [oldest] = this.receivers.values();
    if (this.receivers.size > MAX_RECEIVING_TABS) oldest?.transport.close();

    const consumers = await Promise.all(
      this.#producers.map(({ id }) => transport.consume({ producerId: id, rtpCapabilities })),
    );
    const video = consumers.find(({ kind }) => kind === 'video');
    receiver.deliveredMs = video && watchDelivery(transport, video);
    return consumers;
  }

  /** Since the last call. Two tabs count once. */
  async deliveredMs(): Promise<number> {
    const tabs = [...this.receivers.values()];
    return Math.max(0, ...(await Promise.all(tabs.map(async (tab) => tab.deliveredMs?.() ?? 0))));
  }

  onClose(listener: () => void): void {
    this.#transport.observer.once('close', listener);
  }

  close(): void {
    this.#transport.close();
  }
}
