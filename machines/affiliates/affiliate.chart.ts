import { defineChart } from '../testing/chart.ts';
import { affiliateMachine } from './affiliate.machine.ts';

export default defineChart(affiliateMachine, {
  title: 'An affiliate',
  area: 'affiliates',
  side: 'server',
  talksTo: { Notifications: 'Tells the affiliate' },

  words: {
    'affiliate.apply': 'They apply again',
    'staff.approve': 'Staff approve',
    'staff.reject': 'Staff reject',
    'staff.pause': 'Staff pause them',
    'staff.resume': 'Staff let them go on',
  },
  effects: { tellAffiliate: 'Tell the affiliate' },

  states: {
    applied: { check: ({ can }) => can({ type: 'staff.approve' }) },
    rejected: { check: ({ can }) => !can({ type: 'staff.resume' }) },
    active: { check: ({ can }) => !can({ type: 'affiliate.apply' }) },
    paused: { check: ({ can }) => !can({ type: 'affiliate.apply' }) },
  },
  rules: {
    'Staff decide every application': [
      { when: 'start', then: 'applied', does: [] },
      { given: 'applied', when: 'staff.approve', then: 'active', does: 'tellAffiliate' },
      { given: 'applied', when: 'staff.reject', then: 'rejected', does: 'tellAffiliate' },
      { given: 'rejected', when: 'affiliate.apply', then: 'applied', does: [] },
    ],
    'Only staff end a pause': [
      { given: 'active', when: 'staff.pause', then: 'paused', does: 'tellAffiliate' },
      { given: 'paused', when: 'staff.resume', then: 'active', does: 'tellAffiliate' },
      { given: 'paused', when: 'affiliate.apply', then: 'same', does: [] },
    ],
  },
  invariants: {
    'Nobody earns without having been approved': ({ is, all }) =>
      !is('active') || all('tellAffiliate').some(({ news }) => news === 'approved'),
  },
});
