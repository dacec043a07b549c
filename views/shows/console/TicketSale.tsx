import { Ticket } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { openTicketShow } from '#actors/shows/calls.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { TICKET_MESSAGE_LENGTH, TICKET_RANGES, type TicketTerms } from '#protocol/shows/prices.ts';
import { useAction } from '../../shell/useAction.ts';
import { Button } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { TextField } from '../../ui/Field.tsx';
import { t } from '../texts.ts';

const SUGGESTED = {
  ...{ ticket_price: 50, minutes: 10 },
  ...{ recording_price: 0, refund_joined_minute_before_end: 2 },
};
const AMOUNTS = Object.keys(SUGGESTED) as (keyof typeof SUGGESTED)[];

function SaleDialog({ onClose }: { onClose: () => void }): ReactElement {
  const open = useAction(openTicketShow, onClose);
  function confirm(values: Record<string, string>): void {
    const amounts = Object.fromEntries(AMOUNTS.map((name) => [name, Number(values[name])]));
    open.run({ ...values, ...amounts } as unknown as TicketTerms);
  }
  return (
    <ConfirmDialog
      title={t('sale.title')}
      description={t('sale.rules')}
      confirmLabel={t('sale.confirm')}
      busy={open.isBusy}
      error={open.errorText}
      onConfirm={confirm}
      onClose={onClose}
    >
      <TextField
        label={t('sale.limited_message')}
        name="limited_message"
        maxLength={TICKET_MESSAGE_LENGTH}
      />
      <div className="grid grid-cols-2 gap-3">
        {AMOUNTS.map((name) => (
          <TextField
            key={name}
            name={name}
            label={t(`sale.${name}`)}
            hint={t(`sale.${name}Hint`)}
            type="number"
            inputMode="numeric"
            required
            {...TICKET_RANGES[name]}
            defaultValue={SUGGESTED[name]}
          />
        ))}
      </div>
    </ConfirmDialog>
  );
}

export function TicketSale({ room }: { room: RoomRecord }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const isTaken = room.limited !== null || room.standing.session !== null;
  return (
    <>
      <p className="text-sm text-muted">{t(isTaken ? 'sale.taken' : 'sale.about')}</p>
      <Button icon={Ticket} disabled={isTaken} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {t('sale.open')}
      </Button>
      {isOpen && <SaleDialog onClose={() => setOpen(false)} />}
    </>
  );
}
