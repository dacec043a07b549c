import type { ReactNode } from 'react';
import { useApp } from '../shell/useApp.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { t } from './texts.ts';
import type { FormControl } from './useForm.ts';

/** Nothing outside the demo. */
export function DemoAccounts({ form }: { form: FormControl }): ReactNode {
  const { demo } = useApp().config();
  if (!demo) return null;
  return (
    <section className="@container">
      <h2 className="font-display text-lg font-bold">{t('demo.title')}</h2>
      <p className="mt-1 text-sm text-muted">
        {t('demo.lead')}{' '}
        <code className="font-semibold whitespace-nowrap text-ink">{demo.password}</code>
      </p>
      <ul className="-mx-2 mt-3 grid @md:grid-cols-2">
        {demo.accounts.map(({ username, about }) => (
          <li key={username}>
            <button
              type="button"
              onClick={() => form.submit({ username, password: demo.password })}
              className="flex size-full cursor-pointer items-start gap-3 rounded-control p-2 text-left transition hover:bg-soft"
            >
              <Avatar name={username.replace('demo_', '')} size="sm" className="mt-0.5" />
              <span className="min-w-0">
                <span className="block text-sm font-semibold">{username}</span>{' '}
                <span className="block text-xs text-muted">{about}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
