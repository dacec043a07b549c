import { lookup } from 'node:dns/promises';
import { Counter } from 'prom-client';
import { Refusal } from '#protocol/refusal.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { SECOND } from '#server/platform/clock.ts';
import { explainListenFailure } from '#server/platform/http/server.ts';
import type { Platform } from '#server/platform/index.ts';
import { OperatorError } from '#server/platform/settings.ts';
import { createDirectory, type Directory } from './directory.ts';
import { CLOCK_CALL, NO_BUCKET } from './doctor.ts';
import { endpointOf, type ClusterConfig } from './settings.ts';
import { answerCalls, createCaller } from './wire.ts';

/** Longer than a playlist request is ever held. */
const CALL_TIMEOUT_MS = 30 * SECOND;
const WARN_EVERY_MS = 10 * SECOND;

/** Runs on the node with that id, which may be this process. */
export type NodeCall<Input, Output> = (nodeId: string, input: Input) => Promise<Output>;

/** The processes of one site, as one of them sees them. */
export interface Cluster {
  /** Undefined in a single process. */
  directory: Directory | undefined;
  /** A media node's private address, as it was set and as an IP address. */
  self: { address: string; ip: string } | undefined;
  /**
   * Declares work that a media node does for any process. Its Refusals reach the caller, and a
   * node that is gone or silent gives `stream_not_ready`.
   */
  define: <Input, Output>(
    name: string,
    work: (input: Input) => Output | Promise<Output>,
    timeoutMs?: number,
  ) => NodeCall<Input, Output>;
  /** Chooses the node for a webcam or a link, or throws `stream_not_ready`. */
  place: (what: 'rooms' | 'connections') => string;
}

const alone = ({ nodeId }: Platform): Cluster => ({
  directory: undefined,
  self: undefined,
  define: (_name, work) => async (_nodeId, input) => work(input),
  place: () => nodeId,
});

const notOurs = (address: string): OperatorError =>
  new OperatorError(`${address} is not an address of this machine. Check FOOTLIGHT_NODE_ADDRESS.`);

async function resolveSelf(address: string): Promise<Cluster['self']> {
  const found = await lookup(endpointOf(address).host).catch(() => {
    throw notOurs(address);
  });
  return { address, ip: found.address };
}

export async function joinCluster(platform: Platform, config: ClusterConfig): Promise<Cluster> {
  if (config.role === 'single') return alone(platform);
  const { signer, lifecycle, log, metrics } = platform;
  const self = config.address === undefined ? undefined : await resolveSelf(config.address);
  const works = new Map<string, (input: never) => unknown>([[CLOCK_CALL, () => Date.now()]]);
  if (!platform.files.isShared) log.warn(NO_BUCKET);
  const directory = createDirectory(platform);
  const caller = createCaller(signer);
  lifecycle.onStop(caller.close);

  function answer(name: string, input: unknown): unknown {
    const work = works.get(name);
    if (!work) throw new Error(`Another release of Footlight asked for ${name}.`);
    return work(input as never);
  }

  lifecycle.onStart(async () => {
    if (!self) return;
    const { port } = endpointOf(self.address);
    const onFault = (err: unknown): void => log.error({ err }, 'a call from a process failed');
    const close = await answerCalls({ host: self.ip, port }, signer, answer, onFault).catch(
      (error: NodeJS.ErrnoException) => {
        if (error.code === 'EADDRNOTAVAIL') throw notOurs(self.address);
        throw explainListenFailure(error, port, 'FOOTLIGHT_NODE_ADDRESS');
      },
    );
    lifecycle.onStop(close);
  });

  const failures = new Counter({
    name: 'footlight_node_call_failures_total',
    help: 'Calls to a media node that got no answer.',
    registers: [metrics],
  });
  let warnedAtMs = -Infinity;

  function noteFailure(address: string, { message: reason }: Error): void {
    failures.inc();
    if (performance.now() - warnedAtMs < WARN_EVERY_MS) return;
    warnedAtMs = performance.now();
    log.warn(
      { address, reason },
      'a media node does not answer. If it is running, check the firewall and that both have the same FOOTLIGHT_SECRET',
    );
  }

  return {
    directory,
    self,
    define(name, work, timeoutMs = CALL_TIMEOUT_MS) {
      works.set(name, work);
      return async (nodeId, input) => {
        if (nodeId === platform.nodeId) return work(input);
        const node = await directory.find(nodeId);
        if (!node) throw streamRefusals.stream_not_ready();
        const output = await caller
          .call(endpointOf(node.address), name, input, timeoutMs)
          .catch((error: Error) => {
            if (error instanceof Refusal) throw error;
            noteFailure(node.address, error);
            throw streamRefusals.stream_not_ready();
          });
        return output as ReturnType<typeof work>;
      };
    },
    place(what) {
      const [quietest] = directory.open();
      if (!quietest) throw streamRefusals.stream_not_ready();
      // Until its next report, so that a rush is shared out.
      quietest.report[what]++;
      return quietest.node_id;
    },
  };
}
