// Repeats a request, one at a time, and only while the tab is visible.

/**
 * @param {() => Promise<void>} step @param {number} pauseMs From the end of one step to the next.
 * @returns {() => void} Takes the next step without the pause.
 */
export function poll(step, pauseMs) {
  let timer = 0;
  let isBusy = false;
  let isWantedAgain = false;

  async function run() {
    clearTimeout(timer);
    if (document.hidden) return;
    isWantedAgain = isBusy;
    if (isBusy) return;
    isBusy = true;
    try {
      await step();
    } finally {
      isBusy = false;
      timer = setTimeout(run, isWantedAgain ? 0 : pauseMs);
    }
  }

  document.addEventListener("visibilitychange", run);
  timer = setTimeout(run);
  return run;
}
