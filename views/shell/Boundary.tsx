import { Component, type ErrorInfo, type ReactNode } from 'react';
import type { Crash } from '#actors/shell/crash.ts';

interface BoundaryProps {
  /** A new value gives the children another try. */
  resetKey?: unknown;
  fallback: (crash: Crash) => ReactNode;
  children: ReactNode;
}

interface BoundaryState {
  resetKey?: unknown;
  hasCrashed: boolean;
  crash?: Crash;
}

/** Keeps a crash in its children from taking the rest of the page with it. */
export class Boundary extends Component<BoundaryProps, BoundaryState> {
  override state: BoundaryState = { hasCrashed: false };

  static getDerivedStateFromProps(
    { resetKey }: BoundaryProps,
    state: BoundaryState,
  ): BoundaryState {
    return resetKey === state.resetKey ? state : { resetKey, hasCrashed: false, crash: undefined };
  }

  static getDerivedStateFromError(): BoundaryState {
    return { hasCrashed: true };
  }

  override componentDidCatch(thrown: unknown, { componentStack }: ErrorInfo): void {
    const { message, stack = '' } = thrown instanceof Error ? thrown : new Error(String(thrown));
    this.setState({ crash: { message, stack: stack + (componentStack ?? '') } });
  }

  override render(): ReactNode {
    const { hasCrashed, crash } = this.state;
    return hasCrashed ? crash && this.props.fallback(crash) : this.props.children;
  }
}
