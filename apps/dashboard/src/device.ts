/** Whether the page was opened from a home screen, in a window of its own. */
export const isOnHomeScreen = (): boolean => matchMedia('(display-mode: standalone)').matches;

/** Safari, or any browser on an iPhone or iPad, since those are all built on it. Chromium names its engine too. */
export const isSafari = (): boolean =>
  navigator.userAgent.includes('AppleWebKit/') && !navigator.userAgent.includes('Chrome/');
