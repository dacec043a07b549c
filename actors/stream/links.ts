import type { Api } from '#actors/shell/api.ts';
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
  const { transport, description } = createSender(device, opened.transport);
  releaseOn(signal, () => transport.close());
  let dtls: RTCDtlsTransport | null | undefined;
  for (const track of stream.getTracks()) {
    dtls = (await transport.produce({ track, stopTracks: false })).rtpSender?.transport;
  }
  await api(linkRoutes.start, { params, body: description, signal });
  watchTransport(transport, dtls, signal, fail);
}

export async function receiveOverLink(end: LinkEnd): Promise<MediaStream> {
  const { api, link: params, signal } = end;
  const device = await loadDevice((await api(linkRoutes.capabilities, { signal })).rtpCapabilities);
  const { rtpCapabilities } = device;
  const offer = await api(linkRoutes.receive, { params, body: { rtpCapabilities }, signal });
  const transport_id = offer.transport.id;
  return receiveTracks(device, offer, end, (dtlsParameters) =>
    api(linkRoutes.connect, { params, body: { transport_id, dtlsParameters }, signal }),
  );
}
