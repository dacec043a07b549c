import type { types } from 'mediasoup';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import type { Broadcast } from '../broadcast.ts';
import type { Epoch } from '../epoch.ts';

export interface Playing {
  broadcast: Broadcast;
  epoch: Epoch;
}

/** Ties a connection to its epoch: it pauses with the lease, and ends with the video. */
export async function consumeEpoch(
  { broadcast, epoch }: Playing,
  transport: types.Transport,
  producers: types.Producer[],
  wishes: Pick<types.ConsumerOptions, 'rtpCapabilities' | 'preferredLayers'>,
): Promise<types.Consumer[]> {
  const close = (): void => transport.close();
  const consumers = await Promise.all(
    producers.map(({ id: producerId }) => transport.consume({ producerId, ...wishes })),
  );
  const forward = (isOn: boolean): void => {
    for (const consumer of consumers) (isOn ? consumer.resume() : consumer.pause()).catch(close);
  };
  for (const consumer of consumers) consumer.once('producerclose', close);
  const isOver = !epoch.isOpen || producers.some(({ closed }) => closed);
  if (transport.closed || isOver || !broadcast.isForwarding) {
    throw streamRefusals.stream_not_ready();
  }
  broadcast.on('forwarding', forward);
  epoch.once('closed', close);
  transport.observer.once('close', () => {
    broadcast.off('forwarding', forward);
    epoch.off('closed', close);
  });
  return consumers;
}
