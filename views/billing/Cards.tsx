import { CreditCard, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadCardLink, loadCards, removeCard, signAffidavit } from '#actors/billing/calls.ts';
import { openCheckout } from '#actors/billing/checkout-tab.ts';
import { billingEvents } from '#protocol/billing/events.ts';
import { billingRefusals } from '#protocol/billing/refusals.ts';
import type { Card } from '#protocol/billing/routes.ts';
import { isEarner } from '#protocol/billing/rules.ts';
import { describeFailure } from '../locales/failure.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { formatDollars } from './dollars.ts';
import { nameOfCard } from './names.ts';
import { t } from './texts.ts';
import { useLobbyEvent } from '../shell/useLive.ts';

interface CardDialogProps {
  card: Card;
  onDone: () => void;
  onClose: () => void;
}

function AffidavitDialog({ card, onDone, onClose }: CardDialogProps): ReactElement {
  const sign = useAction(signAffidavit, onDone);
  return (
    <ConfirmDialog
      title={t('cards.verifyTitle')}
      description={nameOfCard(card)}
      confirmLabel={t('cards.sign')}
      busy={sign.isBusy}
      error={sign.errorText}
      onConfirm={({ name = '' }) =>
        sign.run({ params: { id: card.id }, body: { name, consent: true } })
      }
      onClose={onClose}
    >
      <TextField
        name="name"
        label={t('cards.holder')}
        autoComplete="name"
        required
        minLength={3}
        maxLength={100}
        pattern="\D+"
      />
      <Checkbox required label={t('cards.affidavit')} />
    </ConfirmDialog>
  );
}

function RemoveDialog({ card, onDone, onClose }: CardDialogProps): ReactElement {
  const remove = useAction(removeCard, onDone);
  return (
    <ConfirmDialog
      danger
      title={t('cards.remove', { card: nameOfCard(card) })}
      description={t('cards.removeText')}
      confirmLabel={t('cards.forget')}
      busy={remove.isBusy}
      error={remove.errorText}
      onConfirm={() => remove.run({ params: { id: card.id } })}
      onClose={onClose}
    />
  );
}

function AddCard(): ReactElement {
  const app = useApp();
  const link = useResource(loadCardLink);
  useLobbyEvent(billingEvents.tokens, link.reload);
  if (link.isFailed) return <Notice>{describeFailure(link.error)}</Notice>;
  const { data } = link;
  return (
    <div className="flex flex-col items-start gap-2">
      <Button
        variant="secondary"
        icon={Plus}
        disabled={!data}
        onClick={() => data && openCheckout(app, data.purchase_link)}
      >
        {t('cards.add')}
      </Button>
      {data && (
        <p className="text-xs text-muted">
          {t('cards.addText', { price: formatDollars(data.amount), tokens: data.tokens })}
        </p>
      )}
    </div>
  );
}

/** The member's saved cards, to verify, forget or add to. */
export function Cards(): ReactElement {
  const { user } = useIdentity();
  const cards = useResource(loadCards);
  useLobbyEvent(billingEvents.payment, cards.reload);
  const [open, setOpen] = useState<{ Dialog: typeof RemoveDialog; card: Card }>();
  const close = (): void => setOpen(undefined);

  return (
    <div className="flex flex-col gap-4">
      <Loaded resource={cards}>
        {({ cards: saved }) =>
          saved.length === 0 ? (
            <EmptyState icon={CreditCard} title={t('cards.none')} text={t('cards.noneText')} />
          ) : (
            <ul className="flex flex-col gap-2">
              {saved.map((card) => (
                <li
                  key={card.id}
                  className="flex items-center gap-3 rounded-control border border-line py-2 pr-1 pl-3"
                >
                  <CreditCard className="size-5 shrink-0 text-muted" />
                  <p className="min-w-0 flex-1 font-medium">
                    {nameOfCard(card)}
                    {card.expiry && (
                      <span className="block text-xs font-normal text-muted">
                        {t('cards.expires', card)}
                      </span>
                    )}
                  </p>
                  {card.has_affidavit ? (
                    <Badge tone="success">{t('cards.verified')}</Badge>
                  ) : (
                    <Button
                      size="sm"
                      variant="secondary"
                      onClick={() => setOpen({ Dialog: AffidavitDialog, card })}
                    >
                      {t('cards.verify')}
                    </Button>
                  )}
                  <IconButton
                    icon={Trash2}
                    label={t('cards.remove', { card: nameOfCard(card) })}
                    onClick={() => setOpen({ Dialog: RemoveDialog, card })}
                  />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {isEarner(user) ? (
        <Notice>{describeFailure(billingRefusals.earners_cannot_buy())}</Notice>
      ) : (
        <AddCard />
      )}
      {open && (
        <open.Dialog
          card={open.card}
          onClose={close}
          onDone={() => {
            close();
            cards.reload();
          }}
        />
      )}
    </div>
  );
}
