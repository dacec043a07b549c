import type { ReactElement } from 'react';
import { Refusal } from '#protocol/refusal.ts';
import { suggestions } from '#protocol/room/routes.ts';
import { RoomGrid, type CardRoom } from '../browse/RoomGrid.tsx';
import { describeFailure } from '../locales/failure.ts';
import { ErrorPage } from '../shell/ErrorPage.tsx';
import { Page } from '../shell/Page.tsx';
import { ErrorState } from '../ui/States.tsx';
import { t } from './texts.ts';

const SUGGESTIONS_SHOWN = 4;

function suggestedRooms({ details }: Refusal): CardRoom[] {
  const rooms = suggestions.safeParse(details.suggestions).data ?? [];
  return rooms.slice(0, SUGGESTIONS_SHOWN).map((room) => ({
    ...room,
    ...{ status: 'online', tagList: [], lastOnlineAt: null, offlinePictureUrl: null },
  }));
}

export function RoomFailure({ error, retry }: { error: unknown; retry: () => void }): ReactElement {
  if (!(error instanceof Refusal) || ![403, 404].includes(error.httpStatus)) {
    return (
      <Page title={t('failed')} layout="fill">
        <ErrorState error={error} title={t('failed')} onRetry={retry} />
      </Page>
    );
  }
  const rooms = suggestedRooms(error);
  return (
    <ErrorPage code={error.httpStatus} message={describeFailure(error)}>
      {rooms.length > 0 && (
        <section className="mt-4 w-full text-left" style={{ maxWidth: `${rooms.length * 15}rem` }}>
          <h2 className="mb-3 text-center text-sm font-semibold text-muted">{t('suggestions')}</h2>
          <RoomGrid rooms={rooms} size="few" />
        </section>
      )}
    </ErrorPage>
  );
}
