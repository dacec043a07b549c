import type { ReactElement } from 'react';
import { Section } from '../ui/Section.tsx';
import { SetUp } from './console/SetUp.tsx';

export default function PricesScreen(): ReactElement {
  return <SetUp Card={Section} />;
}
