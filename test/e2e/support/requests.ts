// Stands between the page and the main process, to see what a user would while an answer is slow in coming.

/** Runs in the main process. Electron has no public way to wrap a handler. */
function wrapRouter({ ipcMain }) {
  if (globalThis.testRequests) return;
  const state = (globalThis.testRequests = { holds: new Map(), answers: new Map(), replies: [] });
  const route = ipcMain._invokeHandlers.get('tieout:request');
  ipcMain._invokeHandlers.set('tieout:request', async (event, id, name, input) => {
    await state.holds.get(name)?.promise;
    const answer = state.answers.get(name);
    const reply = answer ? { ok: true, value: answer(input) } : await route(event, id, name, input);
    if (name.startsWith('identity.')) state.replies.push(JSON.stringify(reply));
    return reply;
  });
}

export async function watchRequests(app) {
  await app.electron.evaluate(wrapRouter);
  return {
    /** Keeps these requests waiting until the function that it gives is called. */
    async hold(name) {
      await app.electron.evaluate(
        (_, name) => void globalThis.testRequests.holds.set(name, Promise.withResolvers()),
        name,
      );
      return () => app.electron.evaluate((_, name) => globalThis.testRequests.holds.get(name).resolve(), name);
    },
    /** Answers in the engine's place. `answer` runs in the main process. */
    answer: (name, answer) =>
      app.electron.evaluate(`void globalThis.testRequests.answers.set(${JSON.stringify(name)}, ${answer})`),
    identityReplies: () => app.electron.evaluate(() => globalThis.testRequests.replies),
  };
}
