import { placeIn } from "./markdown/place.js";

const MARKER =
  /<!-- This is an auto-generated comment: (rate limited|failure|skip review|review paused|review in progress) by /;

/** Each is a whole sentence, so that a finding about the code's own rate limits is not one. */
const SENTENCES = [
  /^(?:\w+ ){0,3}(?:rate|usage|review|request|spend(?:ing)?|quota)[ -]limits? (?:(?:has|have|was|were) (?:been )?)?(?:exceeded|reached|hit)(?: for .{1,80})?$/,
  /^(?:you(?:'ve| have)?|\w+ has) (?:reached|hit|exceeded) (?:your|the|its) .{0,60}\b(?:limits?|quota)\b/,
  /^(?:(?:the|this|code|automated|ai|security|pr|bugbot|claude) ){0,3}review(?:s|er)? (?:(?:was|has|is) )?(?:failed|skipped|paused|timed out|cancell?ed|aborted|interrupted|incomplete|in progress|could not be completed)(?: (?:due to|because|after|with|to (?:complete|run|output|start))\b.*)?$/,
  /^(?:i|we|claude|copilot|codex|gemini|bugbot|cursor|coderabbit|greptile|pr-agent)(?: code(?: assist)?)? (?:encountered an error|(?:was|were|is|am) unable to (?:review|complete|generate|create)|(?:wasn't|was not) able to (?:review|complete)|(?:couldn't|could not) (?:run|review|complete))\b/,
  /^failed to (?:review|generate (?:a |code |the )?(?:review|suggestions|prediction))\b/,
  /^(?:(?:api|execution) error(?: \d{3}\b.*)?|(?:\d{3} )?(?:too many requests|service unavailable|bad gateway|overloaded)|quota exceeded|credit balance is too low|prompt is too long|invalid api key|request timed out|traceback \(most recent call last\))$/,
];

const LONGEST_NOTICE = 400;

function isNotice(line: string): boolean {
  const words = line
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/[*_`]/g, "")
    .replace(/^[^\p{L}\p{N}]+/u, "");
  const [opening = ""] = words
    .replace(/^(?:error|warning|fatal|sorry)[:,] /, "")
    .split(/[.!:|](?:\s|$|(?=\d))| [-–—·] /, 1);
  return SENTENCES.some((sentence) => sentence.test(opening.trim())) && !placeIn(line);
}

/** The line in which a reviewer says that it failed or was cut short. It opens or closes the text. */
export function noticeIn(text: string): string | undefined {
  const lines = text.split("\n").filter((line) => line.trim());
  const notice = [...lines.slice(0, 3), ...lines.slice(-1)].find((line) =>
    isNotice(line.slice(0, LONGEST_NOTICE)),
  );
  return notice?.replaceAll("**", "").replace(/^[>#\s]+/, "");
}

/** CodeRabbit says so in a hidden comment, whose wording drifts less than that of the visible text. */
export const markedNoticeIn = (body: string): string | undefined => MARKER.exec(body)?.[1];
