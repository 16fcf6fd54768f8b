import { anyOf } from "../../values/patterns.ts";

// Whether words cannot wait, judged with no model, since much that staff get is read by no assistant.

const DANGER = anyOf(
  "i",
  /\b(?:(?:started|began|was|were|is|are|keeps?) smoking|smoked(?= ?(?:[,.!]|and\b|when|after|$))|scorch\w*|spark(?:s|ed|ing)|(?:caught|on|started a) fire|flames?\b(?![ -]re)|explod\w+|melted|overheat\w+|burn(?:t|ed|ing)(?! (?:by|out|through|orange|sienna|umber)\b))\b/,
  /\b(?:smoke (?:came|com)\w*|(?:an?|electric) shock|electrocut\w+|injur\w+|hospital\w*ed|(?:got|was|were|is|are) hurt|rash|(?:has|had|got) hives|broke out in|(?:allergic|bad) reaction|(?:fell|taken|got) (?:ill|sick))\b/,
  /\b(?:hurt|cut|sliced|gashed|nicked|broke|chipped|crushed|smashed|pinched|caught|pierced|sprained|twisted|scalded|hit) (?:(?:him|her|my)self|(?:his|her|my|their|an?|\w+'s) (?:left |right )?(?:hand|finger|thumb|wrist|arm|shoulder|neck|head|face|lip|mouth|tooth|back|leg|knee|ankle|foot|feet|toe)s?)\b(?![ -]?order)/,
  /\b(?:his|her|my|their|guy'?s|\w+'s) (?:hand|finger|thumb|wrist|arm|leg|knee|ankle|foot|toe)s?(?:'s| (?:is|are|was|were|got))(?: \w+ly| all)? (?:bust|broke|crush|cut|hurt|mangl|smash|pinn|trapp|bruis|messed up)/,
  /\b(?:through|into) (?:his|her|my|their|\w+'s) (?:hand|finger|thumb|arm|leg|foot)\b(?! truck)/,
  /\b(?:(?:need(?:ed|s)?|got|took) (?:\w+ )?stitches|(?:fell|went) (?:off|through) (?:the|an?) (?:roof|ladder|scaffold\w*|lift)|(?:fell|dropped) \w+ (?:feet|ft|met(?:er|re)s)|(?:went|taken|rushed) to (?:the )?(?:hospital|ER|A&E))\b/,
  /(?:(?<![把扶拉])手(?![套机柄册续提])|脚(?![轮垫架])|嘴|手指|眼睛|[牙腿])[^，。,\s]{0,2}(?:[扎割划夹烫崩][破穿到了掉]|卷进|[拉划]了?[个道]口子)|砸晕|上吐下泻|送医|缝了?.{0,2}针/,
  /\b(?:swelled up|(?:hands?|face|lips?|eyes?|skin|throat) (?:is |are |got )?(?:swollen|swelling)|concussion)\b|[扭摔夹压刮]伤|砸到了?[人脚手头]|骨折/,
  /\b(?:swallow(?:ed|ing)|ingested|vomit\w*|(?:throwing|threw) up|poison(?:ed|ing)|chok(?:ed|ing)\b(?! hazard)|unconscious|ambulance|can'?t breathe)/,
  /\b(?:drank|ate) (?:\w+ ){0,3}(?:\w*glaze|paint|bleach|cleaner|detergent|descaler|glue|dye|solvent|batter(?:y|ies))\b|误[食服吞饮]|呕吐|昏迷|窒息|救护车/,
  /\b(?:(?:s?he|they|someone|is|are)(?:['’]?(?:s|re)| started| keeps?)? (?:coughing|wheezing)|(?:chest|throat) (?:is |feels |got )?(?:tight|hurts|pains?)|tight chest|(?:trouble|difficulty|hard time) breathing|short of breath)\b/,
  /\b(?:fainted|passed out(?! \w+s\b| the)|(?:felt|feels?|feeling|got|is) (?:dizzy|nauseous)|(?:inhaled|breathed in)|in(?:to)? (?:his|her|my|their|both|\w+'s) eyes?|(?:s?he|hand|finger|arm)(?:'s| is| was) bleeding|blister(?:s|ed) on)\b/,
  /\b(?:an? (?:cut|gash|burn) on (?:his|her|my|their)|bl(?:ew|own) (?:apart|up))\b/,
  /\b(?:glass|metal) (?:shards?|shavings?|fragments?|slivers?)\b|\b(?:shards?|bits|pieces) of (?:glass|metal) in\b|[里中]面?(?:发现|混|吃出)[了有]?.{0,2}(?:玻璃|金属|铁[屑丝钉]|异物)/,
  /胸闷|呼吸困难|喘不[上过]|[脸嘴眼手][都也]?肿|[熏呛][到得晕]|晕倒|[溅进弄喷滴洒飞].{0,5}眼[睛里]|(?:眼睛|皮肤|[手脸])[^，。,\s]{0,3}(?:[疼痛痒]|发红)|流血|灼伤|起了?(?:红?疹|水泡)/,
  /冒.?烟|起火|着火|火花|烧[焦坏黑糊伤了]|[焦糊]味|爆炸|炸了|[触漏]电|电到|[受烫割划砸]伤|过敏了|中毒/,
);
/** "Urgent delivery" is only the name of a service. */
const URGENT =
  /(?<!non-)\b(?:urgent(?:ly)?|emergency)\b(?! (?:deliver|ship|order|service|contact|light|exit))|紧急(?!订单|联系)|[很太特]急|急[用需]|十万火急|^急/i;
const STOPPED = anyOf(
  "i",
  /\b(?:can'?t|cannot|unable to) (?:open (?:the |our )(?:shop|store|caf[eé]|restaurant|salon|doors)|open(?=\s*(?:$|[.,!]|today|without|until))|serve (?:any|our|customers|guests)|trade\b|operate(?=\s*(?:$|[.,!]|without)))/,
  /\b(?:production|work|the line|the kitchen) (?:is|has) (?:down|stopped|halted)\b|\bat a standstill\b|\bhad to (?:close|shut) (?:the |our |down|early)/,
  /(?:没法|无法|不能)(?:营业|开门|开工|开店|出餐|生产)|开不了[门工店]|(?:已经?|被迫)停[工产业]|停[工产业]了/,
);
/** Work is about to stop when something has run out and is needed at once. */
const RUN_OUT =
  /\b(?:(?:have|got|there are|there's) no(?! (?:idea|rush|problem))|(?:ran|run|we're|we are|completely|all) out|(?:none|nothing) left|no \w+ left)\b|用完|用光|断货|没有?\p{sc=Han}{1,4}了/iu;
const AT_ONCE =
  /\b(?:asap|immediately|right (?:now|away)|(?:open|start)s? in (?:an?|half an|\d+) (?:hour|min))|马上|立刻|尽快|赶紧|(?:小时|分钟)后就?开/i;
const DENIED = /(?:n't|\b(?:not|nothing|no|if))[\w\s']{0,8}$|(?:[没无不防会]|如果)[有是任何会人]{0,4}$/i;

/** Harm to a person or to property, which is always for staff. */
export function reportsDanger(text: string): boolean {
  // Within a sentence, a capital makes a name: "our Sparks store".
  return isStated(DANGER, text.replace(/(?<=[a-z] )[A-Z][a-z]+/g, "name"));
}

/** It says that it is urgent, or that work has stopped or is about to. */
export function saysUrgent(written: string): boolean {
  const text = written.replaceAll("’", "'");
  return isStated(URGENT, text) || isStated(STOPPED, text) || (isStated(RUN_OUT, text) && AT_ONCE.test(text));
}

export function cannotWait(text: string): boolean {
  return reportsDanger(text) || saysUrgent(text);
}

/** The words stand somewhere in the text without a denial or an "if" just before them. */
export function isStated(words: RegExp, text: string): boolean {
  const found = [...text.matchAll(new RegExp(words, `${words.flags}g`))];
  return found.some(({ index }) => !DENIED.test(text.slice(Math.max(0, index - 20), index)));
}
