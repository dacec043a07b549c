import { useMachine } from '@xstate/react';
import i18next from 'i18next';
import type { ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter, Link, Route, Routes } from 'react-router-dom';
import { createMachine } from 'xstate';
import * as z from 'zod/mini';

// The page-weight peer: the least use of each library that the home page cannot do without.

const machine = createMachine({ initial: 'idle', states: { idle: {} } });
const room = z.object({ name: z.string() }).parse({ name: 'room' });
void i18next.init({ lng: 'en' });

function Home(): ReactElement {
  const [snapshot] = useMachine(machine);
  return <Link to={room.name}>{i18next.t(snapshot.status)}</Link>;
}

createRoot(document.body).render(
  <BrowserRouter>
    <Routes>
      <Route path="/" element={<Home />} />
    </Routes>
  </BrowserRouter>,
);
