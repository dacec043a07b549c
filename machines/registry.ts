import auth from './account/auth.chart.ts';
import form from './account/form.chart.ts';
import login from './account/login.chart.ts';
import settings from './account/settings.chart.ts';
import creditWatch from './billing/credit-watch.chart.ts';
import floating from './stream/floating.chart.ts';
import accountDeletion from './privacy/deletion.chart.ts';
import guestPass from './guests/guest-pass.chart.ts';
import mailing from './mailings/mailing.chart.ts';
import supportTicket from './support/ticket.chart.ts';
import offer from './promotions/offer.chart.ts';
import aiExchange from './ai/exchange.chart.ts';
import order from './billing/order.chart.ts';
import payment from './billing/payment.chart.ts';
import postPay from './billing/post-pay.chart.ts';
import reUp from './billing/re-up.chart.ts';
import subscription from './billing/subscription.chart.ts';
import purchase from './billing/purchase.chart.ts';
import wallet from './billing/wallet.chart.ts';
import listing from './browse/listing.chart.ts';
import swipeLibrary from './browse/swipe-library.chart.ts';
import swipe from './browse/swipe.chart.ts';
import houseCamera from './houses/house-camera.chart.ts';
import toyConsole from './toys/toy-console.chart.ts';
import toyControl from './toys/toy-control.chart.ts';
import toyTurn from './toys/toy-turn.chart.ts';
import tester from './demo/tester.chart.ts';
import payout from './payouts/payout.chart.ts';
import fanMembership from './fanclubs/fan-membership.chart.ts';
import conversation from './inbox/conversation.chart.ts';
import unread from './inbox/unread.chart.ts';
import push from './notifications/push.chart.ts';
import moderationCase from './moderation/case.chart.ts';
import standing from './moderation/standing.chart.ts';
import lobbySocket from './realtime/lobby-socket.chart.ts';
import roomSocket from './realtime/room-socket.chart.ts';
import chatPage from './room/chat-page.chart.ts';
import chat from './room/chat.chart.ts';
import room from './room/room.chart.ts';
import streamStatus from './room/stream-status.chart.ts';
import subject from './room/subject.chart.ts';
import userList from './room/user-list.chart.ts';
import action from './shell/action.chart.ts';
import app from './shell/app.chart.ts';
import modals from './shell/modals.chart.ts';
import reload from './shell/reload.chart.ts';
import resource from './shell/resource.chart.ts';
import toasts from './shell/toasts.chart.ts';
import limited from './shows/limited.chart.ts';
import limitedShow from './shows/limited-show.chart.ts';
import meter from './shows/meter.chart.ts';
import privateViewer from './shows/private.chart.ts';
import privateShow from './shows/private-show.chart.ts';
import ratingPrompt from './shows/rating-prompt.chart.ts';
import splitPool from './shows/split-pool.chart.ts';
import spy from './shows/spy.chart.ts';
import spySeat from './shows/spy-seat.chart.ts';
import tipSplit from './shows/tip-split.chart.ts';
import audience from './stream/audience.chart.ts';
import cam2cam from './cam2cam/cam2cam.chart.ts';
import sharedCamera from './cam2cam/shared-camera.chart.ts';
import incoming from './stream/incoming.chart.ts';
import recording from './recordings/recording.chart.ts';
import broadcast from './stream/broadcast.chart.ts';
import camera from './stream/camera.chart.ts';
import broadcastConsole from './stream/console.chart.ts';
import delivery from './stream/delivery.chart.ts';
import mediaNode from './stream/media-node.chart.ts';
import playback from './stream/playback.chart.ts';
import sound from './stream/sound.chart.ts';
import transmission from './stream/transmission.chart.ts';
import consent from './tracking/consent.chart.ts';
import consoleLog from './diagnostics/console-log.chart.ts';
import affiliate from './affiliates/affiliate.chart.ts';
import commission from './affiliates/commission.chart.ts';
import studioContract from './studios/contract.chart.ts';
import avatar from './media/avatar.chart.ts';
import mediaPurchase from './media/purchase.chart.ts';
import uploader from './media/uploader.chart.ts';
import mediaViewer from './media/viewer.chart.ts';
import upload from './media/upload.chart.ts';
import heldOrder from './orders/held-order.chart.ts';
import type { Chart } from './testing/chart.ts';
import match from './match/match.chart.ts';
import speedDate from './match/speed-date.chart.ts';
import tikichat from './match/tikichat.chart.ts';
import earnings from './tips/earnings.chart.ts';
import tip from './tips/tip.chart.ts';
import ageCheck from './verification/age-check.chart.ts';
import ageVerification from './verification/age-verification.chart.ts';
import legalSigning from './verification/legal-signing.chart.ts';
import onboarding from './verification/onboarding.chart.ts';
import partnership from './verification/partnership.chart.ts';
import redirectKey from './verification/redirect-key.chart.ts';
import battle from './versus/battle.chart.ts';
import tournamentNotice from './versus/tournament-notice.chart.ts';
import tournament from './versus/tournament.chart.ts';
import versusChat from './versus/versus-chat.chart.ts';
import versus from './versus/versus.chart.ts';

/** Every chart that ships. The studio, the diagrams and the generated tests all read this list. */
export const charts: readonly Chart[] = [
  app,
  action,
  modals,
  reload,
  resource,
  toasts,
  auth,
  form,
  login,
  settings,
  lobbySocket,
  roomSocket,
  chatPage,
  chat,
  room,
  streamStatus,
  subject,
  userList,
  broadcast,
  camera,
  broadcastConsole,
  delivery,
  playback,
  sound,
  transmission,
  mediaNode,
  audience,
  incoming,
  cam2cam,
  sharedCamera,
  recording,
  earnings,
  tip,
  ageCheck,
  ageVerification,
  legalSigning,
  onboarding,
  partnership,
  redirectKey,
  privateViewer,
  privateShow,
  meter,
  spy,
  spySeat,
  limited,
  limitedShow,
  tipSplit,
  splitPool,
  ratingPrompt,
  order,
  moderationCase,
  standing,
  aiExchange,
  payment,
  purchase,
  subscription,
  postPay,
  reUp,
  creditWatch,
  offer,
  wallet,
  payout,
  studioContract,
  accountDeletion,
  affiliate,
  commission,
  consent,
  consoleLog,
  floating,
  uploader,
  avatar,
  upload,
  mediaPurchase,
  mediaViewer,
  heldOrder,
  fanMembership,
  conversation,
  unread,
  push,
  listing,
  swipe,
  swipeLibrary,
  battle,
  tournament,
  versus,
  versusChat,
  tournamentNotice,
  toyConsole,
  toyTurn,
  toyControl,
  houseCamera,
  match,
  tikichat,
  speedDate,
  tester,
  guestPass,
  supportTicket,
  mailing,
];
