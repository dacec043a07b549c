import { setup } from 'xstate';

export type FloatingEvent =
  /** The viewer is on the room's own page. */
  | { type: 'floating.dock' }
  /** They are on a page that has no video of its own. */
  | { type: 'floating.browse'; isWanted: boolean }
  /** They are on any other page. */
  | { type: 'floating.displace' }
  | { type: 'floating.close' }
  /** The video has ended, is refused, or is no longer public. */
  | { type: 'floating.lost' };

export const floatingMachine = setup({
  types: { events: {} as FloatingEvent, tags: {} as 'shown' },
  guards: { isUnwanted: ({ event }) => event.type === 'floating.browse' && !event.isWanted },
}).createMachine({
  id: 'floating',
  description: 'A public show that plays on in a corner after the viewer has left its room.',
  initial: 'docked',
  states: {
    docked: {
      description: 'The room’s own page shows the video.',
      on: {
        'floating.browse': [{ guard: 'isUnwanted', target: 'closed' }, { target: 'floating' }],
        'floating.displace': 'closed',
      },
    },
    floating: {
      description:
        'The small player follows the viewer from page to page. It never plays a paid show.',
      tags: 'shown',
      on: {
        'floating.dock': 'docked',
        'floating.browse': { guard: 'isUnwanted', target: 'closed' },
        'floating.displace': 'closed',
        'floating.close': 'closed',
        'floating.lost': 'closed',
      },
    },
    closed: {
      description: 'Nothing plays until the viewer has been in the room again.',
      on: { 'floating.dock': 'docked' },
    },
  },
});
