import { fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { subjectMachine } from '#machines/room/subject.machine.ts';
import { roomRoutes } from '#protocol/room/routes.ts';

export function bindSubject(app: App): typeof subjectMachine {
  return subjectMachine.provide({
    actors: {
      saveSubject: fromPromise<unknown, { subject: string }>(({ input }) =>
        app.api(roomRoutes.setSubject, { body: input }),
      ),
    },
  });
}
