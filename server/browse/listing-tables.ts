declare module '#server/platform/db/tables.ts' {
  interface Tables {
    /** One row for each model: what ranks them, copied from other tables into one index. */
    listings: {
      model_id: number;
      is_live: boolean;
      viewers: number;
      recent_tips: number;
      followers: number;
      first_live_at: Date | null;
      rank: number[];
    };
    /** Apart from `listings`, so that a viewer's arrival does not rewrite the search index. */
    listing_words: { model_id: number; name_keys: string[]; keys: string[] };
  }
}

/**
 * A word is found by any of its beginnings. A typo is found by dropping one letter from both the
 * word and what was typed: they then meet if one letter was wrong, missing, extra or swapped.
 */
const searching = String.raw`
  create function search_words(phrase text) returns text[] language sql immutable as $$
    select array_remove(regexp_split_to_array(
      translate(
        replace(lower(regexp_replace(normalize(phrase, nfkd), '[\u0300-\u036f]', '', 'g')), 'ß', 'ss'),
        'øłđıØŁĐ', 'oldiold'),
      '[^a-z0-9\u00c0-\u1fff\u3040-\ud7ff]+'), '') $$;

  create function search_beginnings(phrase text) returns text[] language sql immutable as $$
    select array(
      select distinct left(word, n)
      from unnest(public.search_words(phrase)) word, generate_series(1, length(word)) n) $$;

  create function search_typos(phrase text) returns text[] language sql immutable as $$
    select array(
      select distinct '~' || overlay(word placing '' from n for 1)
      from unnest(public.search_words(phrase)) word, generate_series(1, length(word) + 1) n
      where length(word) >= 3 and (length(word) > 3 or n = 4)) $$;

  create table listing_words (
    model_id bigint primary key references users,
    name_keys text[] not null default '{}',
    other_keys text[] not null default '{}',
    subject_keys text[] not null default '{}',
    keys text[] generated always as (name_keys || other_keys || subject_keys) stored
  );
  create index listing_words_by_key on listing_words using gin (keys) with (fastupdate = off);`;

/**
 * Among equal live rooms the one that started first comes first, so a newcomer pushes none of them
 * onto the next page. `turn` is that time, and for an offline room the negative of when it ended.
 */
const ranking = `
  create table listings (
    model_id bigint primary key references users,
    is_live boolean not null default false,
    viewers integer not null default 0,
    recent_tips bigint not null default 0,
    turn bigint not null default 0,
    followers integer not null default 0,
    first_live_at timestamptz,
    rank bigint[] generated always as (array[
      case when is_live then -viewers else 1 end, case when is_live then -recent_tips else 0 end,
      turn, model_id]) stored
  );
  create index listings_by_rank on listings (rank);
  create index listings_by_followers on listings (followers desc, model_id);`;

/**
 * Each trigger writes only its own columns, and runs at commit: these rows are then the last locks
 * that any transaction takes.
 */
const copying = `
  create function list_model(model users) returns void language sql as $$
    insert into listings (model_id) values (model.id) on conflict do nothing;
    insert into listing_words (model_id, name_keys, other_keys) values (
      model.id,
      search_beginnings(model.username || ' ' || model.display_name),
      search_beginnings(array_to_string(model.tags, ' '))
        || search_typos(array_to_string(model.tags || model.username || model.display_name, ' ')))
    on conflict (model_id) do update
      set name_keys = excluded.name_keys, other_keys = excluded.other_keys $$;

  create function list_status(id bigint, status text, changed_at timestamptz) returns void
  language sql as $$
    update listings set is_live = live,
      turn = coalesce(extract(epoch from changed_at) * 1000, 0) * (case when live then 1 else -1 end),
      first_live_at = coalesce(first_live_at, changed_at)
    from (select status not in ('offline', 'starting') as live) now
    where model_id = id and (is_live <> live or turn = 0) $$;

  create function copy_to_listings() returns trigger language plpgsql as $$
  begin
    case tg_argv[0]
      when 'model' then perform list_model(new);
      when 'status' then perform list_status(new.model_id, new.status, new.last_online_at);
      when 'viewers' then
        update listings set viewers = new.viewers
        where model_id = new.model_id and viewers <> new.viewers;
      when 'subject' then
        update listing_words set subject_keys = search_beginnings(new.subject)
        where model_id = new.model_id and subject_keys <> search_beginnings(new.subject);
      when 'follow' then update listings set followers = followers + 1 where model_id = new.model_id;
      when 'unfollow' then update listings set followers = followers - 1 where model_id = old.model_id;
    end case;
    return null;
  end $$;

  create constraint trigger list_model
    after insert or update of type, username, display_name, tags on users initially deferred
    for each row when (new.type = 'model') execute function copy_to_listings('model');
  create constraint trigger list_status after insert or update of status on transmissions
    initially deferred for each row execute function copy_to_listings('status');
  create constraint trigger list_viewers after insert or update of viewers on rooms
    initially deferred for each row execute function copy_to_listings('viewers');
  create constraint trigger list_subject after insert or update of subject on rooms
    initially deferred for each row execute function copy_to_listings('subject');
  create constraint trigger list_follow after insert on follows
    initially deferred for each row execute function copy_to_listings('follow');
  create constraint trigger list_unfollow after delete on follows
    initially deferred for each row execute function copy_to_listings('unfollow');

  select list_model(users) from users where type = 'model';
  select list_status(model_id, status, last_online_at) from transmissions;
  update listing_words set subject_keys = search_beginnings(subject)
    from rooms where rooms.model_id = listing_words.model_id;`;

export const listingTables = searching + ranking + copying;
