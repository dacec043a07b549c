import { defineChart } from '../testing/chart.ts';
import { floatingMachine } from './floating.machine.ts';

export default defineChart(floatingMachine, {
  title: 'The floating player',
  area: 'stream',
  side: 'client',
  starts: ['playback', 'sound'],

  events: { 'floating.browse': { wanted: { isWanted: true }, unwanted: { isWanted: false } } },
  words: {
    'floating.dock': 'The viewer is in the room',
    'floating.browse': 'The viewer opens a page without video',
    'floating.displace': 'The viewer opens a page with video',
    'floating.close': 'The viewer closes the player',
    'floating.lost': 'The public video ends',
  },
  guards: { isUnwanted: 'the viewer has switched it off' },

  states: { docked: {}, floating: { shows: 'shown' }, closed: {} },
  rules: {
    'The video follows a viewer who leaves to browse, if they want that': [
      { when: 'start', then: 'docked' },
      { given: ['docked', 'floating'], when: 'floating.browse:wanted', then: 'floating' },
      { when: 'floating.browse:unwanted', then: 'closed' },
    ],
    'Two videos never play at once': [
      { when: 'floating.dock', then: 'docked' },
      { when: 'floating.displace', then: 'closed' },
    ],
    'Once it is gone, it stays away': [
      { given: 'floating', when: ['floating.close', 'floating.lost'], then: 'closed' },
      { given: 'closed', when: 'floating.browse', then: 'closed' },
    ],
  },
  invariants: {
    'It opens only straight from the room': ({ is, was }) => !is('floating') || !was('closed'),
  },
});
