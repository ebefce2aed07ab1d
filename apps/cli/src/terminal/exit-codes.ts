/** An input or a frame failed. */
export const EXIT_FAILED = 1;
/** The call or the config is wrong. */
export const EXIT_WRONG_CALL = 2;
