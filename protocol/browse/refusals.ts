import { defineRefusals } from '../refusal.ts';

export const browseRefusals = defineRefusals({
  list_not_found: [404, 'There is no such list: {{reason}}.'],
  follow_disabled: [403, 'This model does not take new followers.'],
  not_for_oneself: [400, 'You cannot do this in your own room.'],
  already_liked: [409, 'You have liked this model today. Come back tomorrow.'],
  unknown_section: [400, 'There is no home section named "{{key}}".'],
  unknown_model: [404, 'No model is named "{{username}}".'],
  collection_is_fixed: [409, 'This collection has a fixed address. Unpublish it instead.'],
  featured_overlap: [409, 'Another show is featured during that time.'],
  featured_times: [400, 'A featured show must end in the future, and after it starts.'],
  shelf_full: [409, 'This list is full: it holds at most {{limit}}.'],
  no_such_shelf: [404, 'You have no collection named "{{name}}".'],
});
