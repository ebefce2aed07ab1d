export { requireChromium } from './chromium';
export { requirePython } from './python';
export { requireOrSkip, requireShared } from './requirements';
export { temporaryFolder } from './temporary-folder';
