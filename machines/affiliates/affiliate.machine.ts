import { setup } from 'xstate';
import { effect } from '../unbound.ts';

export type AffiliateNews = 'approved' | 'rejected' | 'paused' | 'resumed';

export interface AffiliateEvent {
  type: 'affiliate.apply' | 'staff.approve' | 'staff.reject' | 'staff.pause' | 'staff.resume';
}

const tell = (news: AffiliateNews) => ({ type: 'tellAffiliate', params: { news } }) as const;

/** Runs on the server, as pure steps. */
export const affiliateMachine = setup({
  types: { events: {} as AffiliateEvent },
  actions: { tellAffiliate: effect<{ news: AffiliateNews }>() },
}).createMachine({
  id: 'affiliate',
  description: 'Someone who is paid for bringing members. Their links count only while active.',
  context: {},
  initial: 'applied',
  states: {
    applied: {
      description: 'Finance staff read where the links will be placed.',
      on: {
        'staff.approve': { target: 'active', actions: tell('approved') },
        'staff.reject': { target: 'rejected', actions: tell('rejected') },
      },
    },
    rejected: {
      description: 'They are told why, and may apply again.',
      on: { 'affiliate.apply': 'applied' },
    },
    active: {
      description: 'Visits and sign-ups are counted, and payments earn commission.',
      on: { 'staff.pause': { target: 'paused', actions: tell('paused') } },
    },
    paused: {
      description: 'Nothing new counts. What they have earned stays theirs.',
      on: { 'staff.resume': { target: 'active', actions: tell('resumed') } },
    },
  },
});
