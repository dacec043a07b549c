const REVIEW = 'privacy-choices';

/** Brings the question back, from anywhere on the page. */
export const reviewConsent = (): void => void dispatchEvent(new Event(REVIEW));

export function onReview(listener: () => void): () => void {
  addEventListener(REVIEW, listener);
  return () => removeEventListener(REVIEW, listener);
}
