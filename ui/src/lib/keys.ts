const IME_KEY_CODE = 229;

/** WebKit ends the composition before it reports the key that ended it, so `isComposing` alone misses that key. */
export const belongsToIme = (event: KeyboardEvent) => event.isComposing || event.keyCode === IME_KEY_CODE;

export const isSubmitKey = (event: KeyboardEvent) => event.key === "Enter" && !event.shiftKey && !belongsToIme(event);
