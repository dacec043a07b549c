import { useState, type ReactElement, type ReactNode } from 'react';
import { newIdempotencyKey } from '#actors/shell/action.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import type { PrivateTerms } from '#protocol/shows/records.ts';
import { quotePrivate, tokensToStart } from '#protocol/shows/rules.ts';
import { TICKS_PER_MINUTE } from '#protocol/shows/ticks.ts';
import { Choice } from '../billing/Choice.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { Lines, PerMinute } from './parts.tsx';
import { PayDialog } from './PayDialog.tsx';
import { t } from './texts.ts';
import { useShow } from './useShows.ts';

function termLines(terms: PrivateTerms): Parameters<typeof Lines>[0]['lines'] {
  const { tariff, preTip, minimumMinutes } = terms;
  const { discount } = tariff;
  return [
    discount !== undefined && [
      t('private.firstMinutes', { count: discount.ticks / TICKS_PER_MINUTE }),
      <PerMinute price={discount.pricePerMinute} />,
    ],
    [t(discount ? 'private.afterThat' : 'price'), <PerMinute price={tariff.pricePerMinute} />],
    preTip > 0 && [t('private.preTip'), <TokenAmount amount={preTip} />],
    minimumMinutes > 0 && [t('private.minimum'), t('minutes', { count: minimumMinutes })],
  ];
}

interface PrivateTermsListProps {
  terms: PrivateTerms;
  tokensToStart: number;
  allowsSpies: boolean;
}

/** Everything that a member agrees to by going private. */
export function PrivateTermsList({ terms, ...offer }: PrivateTermsListProps): ReactElement {
  const notes = [
    t('private.billing'),
    terms.minimumMinutes > 0 && t(terms.keepsMinimum ? 'private.keepsMinimum' : 'private.refund'),
    !terms.isExclusive && offer.allowsSpies && t('private.spies'),
    terms.isRecorded && t('private.recorded'),
  ].filter((note) => note !== false);
  return (
    <>
      <Lines
        lines={[
          ...termLines(terms),
          [t('private.toStart'), <TokenAmount amount={offer.tokensToStart} />],
        ]}
      />
      <ul className="flex list-disc flex-col gap-1 pl-5 text-sm text-muted">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </>
  );
}

function OpenDialog({ room }: { room: RoomRecord }): ReactElement {
  const [snapshot, send] = useShow('private');
  const [wantsExclusive, setWantsExclusive] = useState(false);
  const { private: offer, spy } = room.userSetting;
  const terms = quotePrivate(offer, wantsExclusive && offer.isExclusiveEnabled);
  const needTokens = tokensToStart(offer, terms);

  return (
    <PayDialog
      title={t('private.title', { name: room.user.displayName })}
      confirmLabel={t('private.request')}
      needTokens={needTokens}
      busy={snapshot?.hasTag('busy') ?? false}
      error={snapshot?.context.error}
      onConfirm={() => send({ type: 'private.confirm', terms, key: newIdempotencyKey() })}
      onClose={() => send({ type: 'private.close' })}
    >
      {offer.isExclusiveEnabled && (
        <div role="radiogroup" aria-label={t('private.kind')} className="grid grid-cols-2 gap-2">
          {[false, true].map((isExclusive) => (
            <Choice
              key={String(isExclusive)}
              name="kind"
              checked={terms.isExclusive === isExclusive}
              onChoose={() => setWantsExclusive(isExclusive)}
              className="flex-col items-start! gap-0.5! py-2.5 text-sm"
            >
              <span className="font-semibold">
                {t(isExclusive ? 'kinds.exclusive' : 'kinds.private')}
              </span>
              <PerMinute price={quotePrivate(offer, isExclusive).tariff.pricePerMinute} />
              <span className="text-xs">
                {t(isExclusive ? 'private.noSpies' : 'private.standard')}
              </span>
            </Choice>
          ))}
        </div>
      )}
      <PrivateTermsList terms={terms} tokensToStart={needTokens} allowsSpies={spy.isEnabled} />
    </PayDialog>
  );
}

export function PrivateDialog({ room }: { room: RoomRecord }): ReactNode {
  const [snapshot] = useShow('private');
  return snapshot?.hasTag('asking') && <OpenDialog room={room} />;
}
