import { setup } from 'xstate';
import { effect } from '../unbound.ts';

export interface PartnershipEvent {
  type: 'consent.signed' | 'consent.withdraw' | 'partner.remove';
}

/** Runs on the server, as pure steps. */
export const partnershipMachine = setup({
  types: { events: {} as PartnershipEvent },
  actions: { cutBroadcast: effect(), takeDownUploads: effect(), tellModel: effect() },
}).createMachine({
  id: 'partnership',
  description: 'One person’s consent to appear in one model’s room.',
  initial: 'invited',
  states: {
    invited: {
      description: 'The model has asked. Only the partner, once cleared for camera, can sign.',
      on: {
        'consent.signed': { target: 'consented', actions: 'tellModel' },
        'consent.withdraw': { target: 'dropped', actions: 'tellModel' },
        'partner.remove': 'dropped',
      },
    },
    consented: {
      description: 'The model may broadcast as a group, and name the partner in uploads.',
      on: {
        'consent.withdraw': { target: 'withdrawn', actions: 'cutBroadcast' },
        'partner.remove': 'removed',
      },
    },
    removed: {
      description: 'No new shows. The partner can still withdraw consent to what is published.',
      on: { 'consent.withdraw': 'withdrawn' },
    },
    withdrawn: {
      description: 'Whatever shows the partner is taken down.',
      type: 'final',
      entry: ['takeDownUploads', 'tellModel'],
    },
    dropped: { description: 'The invitation was declined or taken back.', type: 'final' },
  },
});
