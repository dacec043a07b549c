import type { ReactElement } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { loadLanding } from '#actors/pages/articles.ts';
import { pathFor } from '../browse/place.ts';
import { Listing } from '../browse/Listing.tsx';
import { useListing } from '../browse/useListing.ts';
import { Page } from '../shell/Page.tsx';
import { useResource } from '../shell/useResource.ts';
import { buttonClass } from '../ui/Button.tsx';
import { Found } from './parts.tsx';
import { RichText } from './RichText.tsx';
import { t } from './texts.ts';

function TaggedRooms({ tag }: { tag: string }): ReactElement {
  const path = pathFor('all', `/tag/${encodeURIComponent(tag)}`);
  const listing = useListing({ path, genderHide: '', perPage: 12 });
  return listing.error ? <></> : <Listing listing={listing} empty={null} />;
}

export default function LandingPage(): ReactElement {
  const slug = useLocation().pathname.split('/').findLast(Boolean) ?? '';
  return (
    <Found resource={useResource(loadLanding, { params: { slug } })}>
      {({ article: { title, summary, link, group, body } }) => (
        <Page title={title} layout="wide" className="flex flex-col gap-8">
          <div
            data-theme="dark"
            className="footlights flex flex-col items-center gap-5 rounded-3xl bg-stage px-5 py-14 text-center wrap-anywhere text-ink sm:py-24"
          >
            <h1 className="max-w-3xl font-display text-4xl font-extrabold sm:text-6xl">{title}</h1>
            {summary && <p className="max-w-xl text-lg text-muted">{summary}</p>}
            <Link to={link || '/'} rel="noreferrer" className={buttonClass({ size: 'lg' })}>
              {t('landing.start')}
            </Link>
          </div>
          <div className="mx-auto w-full max-w-2xl px-1">
            <RichText body={body} />
          </div>
          {group && <TaggedRooms tag={group} />}
        </Page>
      )}
    </Found>
  );
}
