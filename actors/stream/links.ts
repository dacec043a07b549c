import { fromCallback, type EventObject } from 'xstate';
import type { Api } from '#actors/shell/api.ts';
import { incomingMachine, type IncomingEvent } from '#machines/stream/incoming.machine.ts';
import { linkRoutes, type LinkName } from '#protocol/stream/links.ts';
import { releaseOn } from './connection.ts';
import { createSender } from './send-tracks.ts';
import { loadDevice, receiveTracks, watchTransport } from './webrtc.ts';

export interface LinkEnd {
  api: Api;
  link: LinkName;
  /** Aborted when the link is no longer wanted. */
  signal: AbortSignal;
  fail: () => void;
}

/** Sends a camera to a link's receiver. The caller owns the tracks. */
export async function sendOverLink(
  { api, link: params, signal, fail }: LinkEnd,
  stream: MediaStream,
): Promise<void> {
  const opened = await api(linkRoutes.open, { params, signal });
  const device = await loadDevice(opened.rtpCapabilities);
  const { transport, description } = createSender(device, opened.transport, signal);
  let dtls: RTCDtlsTransport | null | undefined;
  for (const track of stream.getTracks()) {
    const options = { stopTracks: false, disableTrackOnPause: false, zeroRtpOnPause: true };
    const producer = await transport.produce({ track, ...options });
    releaseOn(signal, () => producer.pause());
    dtls = producer.rtpSender?.transport;
  }
  await api(linkRoutes.start, { params, body: description, signal });
  watchTransport(transport, dtls, signal, fail);
}

async function receiveOverLink(end: LinkEnd): Promise<MediaStream> {
  const { api, link: params, signal } = end;
  const device = await loadDevice((await api(linkRoutes.capabilities, { signal })).rtpCapabilities);
  const { rtpCapabilities } = device;
  const offer = await api(linkRoutes.receive, { params, body: { rtpCapabilities }, signal });
  const transport_id = offer.transport.id;
  return receiveTracks(device, offer, end, (dtlsParameters) =>
    api(linkRoutes.connect, { params, body: { transport_id, dtlsParameters }, signal }),
  );
}

export function bindIncoming(api: Api, link: LinkName): typeof incomingMachine {
  const receive = fromCallback<EventObject, void>(({ sendBack }) => {
    const send: (event: IncomingEvent) => void = sendBack;
    const fail = (): void => send({ type: 'link.failed' });
    const wanted = new AbortController();
    receiveOverLink({ api, link, fail, signal: wanted.signal }).then(
      (stream) => send({ type: 'link.opened', stream }),
      fail,
    );
    return () => wanted.abort();
  });
  return incomingMachine.provide({ actors: { receive } });
}
