/** Lower-case words with no emphasis, emoji or outline number: "### 2. 🔴 **Issues:**" is "issues". */
export const bareWords = (text: string): string =>
  (text.toLowerCase().match(/[\p{L}\p{N}$]+(?:['’-]\p{L}+)*|&/gu) ?? [])
    .join(" ")
    .replaceAll("’", "'")
    .replace(/^(?:(?:step|part|section) )?(?:\d+ )+|^(?:[a-h]|[ivx]{1,4}) (?=\p{L}+$)/u, "");

const DIRECTIVE =
  /\b(?:must|should|shall|never|always|do not|don['’]t|avoid|prefer|ensure|required?|forbidden|banned|prohibited|not allowed|only|flag|ignore|skip|make sure)\b/i;
const OPENS_WITH_ORDER =
  /^(?:use|keep|no|add|write|name|check|verify|follow|mention|report|include|validate|remove|handle|wrap|treat|be|put)\b \S/;

export const givesAnOrder = (text: string): boolean =>
  DIRECTIVE.test(text) || OPENS_WITH_ORDER.test(bareWords(text.slice(0, 80)));

const LINK = /!?\[[^[\]]{0,200}\]\([^()\s]{0,500}\)|https?:\/\/\S+|^@\S+$/g;
const METADATA =
  /^\W{0,4}(?:version|last updated|updated|date|authors?|owners?|maintainers?|source|status)\W{0,2}:/i;
const PLACEHOLDER = /^(?:todo|tbd|wip|none|nothing|no rules|coming soon|to be|work in progress)\b.{0,40}$/;
const ABOUT_THE_FILE =
  /^(?:welcome|thanks?|(?:this|these|our|the following) (?:[\w-]+ ){0,2}(?:file|document|doc|page|guide|section|guidelines|instructions|rules)\b)/;

export const wordCount = (text: string): number =>
  // Scripts that leave out spaces have about one word to two characters.
  text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{1,2}|\S+/gu)?.length ?? 0;

/**
 * Rules come in any language and mood ("Money is held in cents."), and a lost rule costs more than an
 * idle one. So a paragraph states a rule unless it is plainly something else.
 */
export function statesARule(paragraph: string): boolean {
  const words = bareWords(paragraph.replace(LINK, "").replace(LINK, ""));
  if (words === "" || PLACEHOLDER.test(words)) return false;
  if (givesAnOrder(paragraph)) return true;
  const isIntroduction = ABOUT_THE_FILE.test(words) && sentencesOf(paragraph).length === 1;
  return !isIntroduction && !(METADATA.test(paragraph) && wordCount(paragraph) < 10);
}

export const sentencesOf = (text: string): string[] =>
  text.split(/(?<=[.!?][*_")]{0,2})(?<!\b(?:e\.g|i\.e|etc|vs)\.) (?=[^a-z])|(?<=。)(?=.)/);

export const endsWithColon = (text: string): boolean => /[:：][*_]{0,3}$/.test(text.slice(-4));

const EXAMPLE_WORD =
  /^(?:(?:an? |for |code |usage )?examples?|e g|good|bad|correct|incorrect|wrong|right|before|after|do|don't|avoid|prefer(?:red)?|instead(?: of)?|not|or)\b/;

/** "Bad:", "✅ Good example", "Example code after:": words that only announce an example. */
export const isCaption = (text: string): boolean =>
  /^(?:(?:an? |for |code |usage )?examples?\b.{0,40}|)$/.test(bareWords(text)) ||
  (wordCount(text) <= 3 && EXAMPLE_WORD.test(bareWords(text)));
