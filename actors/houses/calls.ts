import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { houseRoutes, houseStaffRoutes } from '#protocol/houses/routes.ts';

export const loadRoomHouse = loaderOf(houseRoutes.ofRoom);
export const loadOwnHouses = loaderOf(houseRoutes.mine);
export const addResident = commandOf(houseRoutes.addResident);
export const moveOut = commandOf(houseRoutes.moveOut);
export const giveConsent = commandOf(houseRoutes.consent);
export const withdrawConsent = commandOf(houseRoutes.withdraw);
export const switchOff = commandOf(houseRoutes.switchOff);
export const switchOn = commandOf(houseRoutes.switchOn);

export const loadAllHouses = loaderOf(houseStaffRoutes.list);
export const registerHouse = commandOf(houseStaffRoutes.create);
export const removeHouse = commandOf(houseStaffRoutes.remove);
export const addCamera = commandOf(houseStaffRoutes.addCamera);
export const removeCamera = commandOf(houseStaffRoutes.removeCamera);
export const removeResident = commandOf(houseStaffRoutes.removeResident);
