import type { ReactElement, ReactNode } from 'react';
import { changeMembership } from '#actors/fanclubs/calls.ts';
import type { FanMembership } from '#protocol/fanclubs/routes.ts';
import { formatDate } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { Button } from '../ui/Button.tsx';
import { Section } from '../ui/Section.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { t } from './texts.ts';

interface MembershipProps {
  title: string;
  membership: FanMembership;
  onChange: () => void;
  link?: ReactNode;
}

/** Cancelling is one press, and one more takes it back. */
export function Membership({ title, membership, onChange, link }: MembershipProps): ReactElement {
  const {
    model: { username },
    level,
    price,
    paidUntil,
    isRenewing,
    isListed,
  } = membership;
  const change = useAction(changeMembership, onChange);
  const date = formatDate(paidUntil, { dateStyle: 'long' });
  return (
    <Section
      title={`${title}: ${t(`levels.${level}`)}`}
      description={t(isRenewing ? 'membership.renews' : 'membership.ends', { date, tokens: price })}
      action={
        <>
          {link}
          <Button
            variant="secondary"
            busy={change.isBusy}
            onClick={() => change.run({ username, isRenewing: !isRenewing })}
          >
            {t(isRenewing ? 'membership.cancel' : 'membership.resume')}
          </Button>
        </>
      }
    >
      <Switch
        label={t('join.listed')}
        checked={isListed}
        error={change.errorText}
        onChange={({ target }) => change.run({ username, isListed: target.checked })}
      />
    </Section>
  );
}
