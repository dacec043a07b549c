import type { ReactElement } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { useApp } from '../shell/useApp.ts';
import { t } from './texts.ts';

const WAYS = {
  login: { pathname: '/login', question: 'signUp.hasAccount', answer: 'signUp.logIn' },
  signUp: { pathname: '/register', question: 'login.noAccount', answer: 'login.signUp' },
} as const;

interface OtherWayProps {
  to: keyof typeof WAYS;
  within: 'page' | 'dialog';
}

/** Leads from sign-up to login and back, without losing the room behind or the return path. */
export function OtherWay({ to, within }: OtherWayProps): ReactElement {
  const { openModal } = useApp();
  const { search } = useLocation();
  const { pathname, question, answer } = WAYS[to];
  return (
    <p className="mt-5 text-center text-sm text-muted">
      {t(question)}{' '}
      {within === 'page' ? (
        <Link to={{ pathname, search }} className="link">
          {t(answer)}
        </Link>
      ) : (
        <button type="button" className="link" onClick={() => openModal({ name: to })}>
          {t(answer)}
        </button>
      )}
    </p>
  );
}
