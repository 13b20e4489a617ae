/** For how many milliseconds a message that goes by itself is shown. */
export const readingTime = (text: string): number => 3000 + 60 * text.length;
