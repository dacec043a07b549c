import { loadScript } from '#actors/shell/script.ts';
import type { WidgetCredential } from '#protocol/verification/age-routes.ts';

interface Ccbill {
  CCBillAdvancedWidget: new (applicationId: string) => {
    createPaymentToken: (bearer: string, account: string, subaccount: string) => Promise<Response>;
  };
}

const loaded = (): Ccbill | undefined => (globalThis as { ccbill?: Ccbill }).ccbill;

/** The biller's own script reads the inputs marked `data-ccbill`, and sends them to the biller. */
export async function createPaymentToken(credential: WidgetCredential): Promise<string> {
  const { widget_url, application_id, access_token, account, subaccount } = credential;
  if (!loaded()) await loadScript(widget_url);
  const ccbill = loaded();
  if (!ccbill) throw new Error("The biller's widget did not start.");
  const response = await new ccbill.CCBillAdvancedWidget(application_id).createPaymentToken(
    access_token,
    account,
    subaccount,
  );
  const { paymentTokenId } = (await response.json()) as { paymentTokenId?: string };
  if (!paymentTokenId) throw new Error('The biller gave no token.');
  return paymentTokenId;
}
