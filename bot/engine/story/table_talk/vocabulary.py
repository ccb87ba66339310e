"""Words that mark chat in English, French, Spanish, Portuguese, German, Russian, Chinese and Japanese."""

import re


def _any_of(spaced: str, unspaced: str) -> str:
    """Each holds a pattern's alternatives, over several lines. Chinese and Japanese have no spaces."""
    words, signs = ("|".join(map(str.strip, lines.strip().splitlines())) for lines in (spaced, unspaced))
    return rf"(?:\b(?<!\w')(?:{words})(?!\w)|{signs})".replace("'", "['’]")


SHORTHAND = re.compile(
    _any_of(
        """
        lo{1,9}l[zs]?|lolol|lmf?ao{1,9}|rofl|omf?g|wtf|brb|bbl|gtg|g2g|ttyl|afk|idk|idc|iirc|tbh|tbf|imh?o|btw
        nvm|irl|ngl|smh|ikr|fyi|lmk|gg|ggs|ggwp|tysm|thx|pls|plz|sry|ooc|xd{1,9}|npcs?|rp|mdr{1,9}|ptdr{1,9}
        dsl|jsp|jpp|tkt|stp|hrp|xq|tqm|ntp|porfa|blz|vlw|flw|pfv|mds|vcs?|tbm|kp
        лол|кек|спс|пж|пжл|плиз|сорян|сорри|сори|хз|афк
        """,
        """
        [ぁ-ん][wｗ]{2,20}(?![a-z])|[(（]笑[)）]|離席|落ちます|2333
        """,
    ),
)
"""Nobody narrates in these."""

LAUGHTER = re.compile(
    _any_of(
        """
        a?(?:ha){2,20}h?|(?:he){2,20}|(?:j[aes]){2,20}j?|(?:rs){2,20}|k{3,40}|а?ха(?:ха?){1,20}
        """,
        """
        哈{3}|[wｗ]{3}$
        """,
    ),
    re.IGNORECASE,
)
"""It may be a character's, after the action that it belongs to."""

ABOUT_PLAYING = re.compile(
    _any_of(
        """
        re-?roll(?:s|ed|ing)?|nat(?:ural)? ?(?:1|20)|[0-9]{0,2}d(?:4|6|8|10|12|20|100)|typos?|autocorrect
        retcon|(?:i|we|you|u|to) roll (?:for (?:that|this|it|initiative)|again)
        (?:do|should|can|shall) (?:i|we) roll|(?:bonus|attraction|conflict|compatibility|action) di(?:ce|e)
        (?:these|my) dice|dice hate|the bot (?:is|was|ate|broke|didn't)|whose (?:turn|go)
        who's (?:turn|up next)|(?:^|it |it's |its |still )(?:my|your|ur) (?:turn|go|post)
        my (?:character|char|last post)
        (?:this|that|next|last|other|great|good|nice|lovely) (?:scene|session|post)
        (?:wrong|other) (?:channel|chat)|(?:slow|late) (?:reply|replies|response)|speaking out of character
        time ?skip|skip ahead|time ?zones?|my (?:wi-?fi|internet|connection|laptop|pc|keyboard)
        my phone(?: is|'s)? (?:dying|died|about to die)|discord (?:is|was|ate|keeps|crashed)
        (?:i'm|im|am) on (?:mobile|my phone)|good game|well played|same time (?:next week|tomorrow)
        pick (?:this|it) (?:back )?up (?:tomorrow|later|tonight|next)
        (?:continue|resume|post|reply|play) (?:this )?(?:tomorrow|later|tonight)|call it a night
        gotta (?:go|run|sleep|head)|be right back|one sec|back in (?:[0-9]{1,2}|five|ten|a (?:bit|few|sec))
        ma connexion|mon (?:perso|wifi|ordi)|ton (?:perso|message|post)|à qui le tour|on reprend|je dois filer
        mi (?:personaje|internet|wifi|conexión)|tu (?:personaje|turno|mensaje)|el internet|a qui[eé]n le toca
        seguimos mañana|ahora vuelvo|ya vuelvo|(?:^|é |era )(?:minha|sua) vez|de quem é a vez
        minha (?:internet|net)
        meu personagem|j[aá] volto|continuamos amanhã|wer ist dran|du bist dran
        mein (?:internet|wlan|charakter)|(?:bin )?gleich (?:wieder da|zurück)|muss ich würfeln|чей ход
        твой ход|мой (?:персонаж|перс|пост|интернет)|(?:завтра|позже) (?:отвечу|отпишу|продолжим)
        (?:отвечу|отпишу|продолжим) (?:завтра|позже)
        """,
        """
        轮到谁|该谁了|掉线|网卡了|明天继续|马上回来|打错了|誤字|返信(?:が?遅|は明日)|寝落ち|次のターン
        お疲れ様でした
        """,
    ),
)
"""Characters say these too, but seldom outside quotation marks."""

INTERJECTION = re.compile(
    _any_of(
        """
        (?:so |oh |ah |i'm |im )?sorry|oops|whoops|my bad|ok|okay|kk|alright|yes|yeah|yep|yup|nope|sure|wait
        ugh|wow|aw{2,9}|oh no|hang on|hold on|thanks|thank you|ty|np
        no (?:worries|problem|rush)|never ?mind|got it|sounds good|agreed|same$|nice|cool$|back$
        ok(?:ay)? (?:cool|good|great|sure|thanks|done)|desculpa a demora|i'm back
        im back|hi|hey|gn|good ?night|also|anyway|désolée?|pardon|oups|attends|attendez|merci|d'accord|ouais
        bonne nuit|perd[oó]n|perdona|lo siento|ups|vale|gracias|buenas noches
        desculpa|foi mal|pera|peraí|obrigad[oa]|valeu|beleza|boa noite|entschuldigung|moment|danke|warte
        gute nacht|извини(?:те)?|прости(?:те)?|ой|ок|спасибо|погоди
        """,
        """
        抱歉|不好意思|稍等|等一下|谢谢|好的|哈哈|すみません|すいません|了解(?:です)?|ありがとうございます
        """,
    )
    + r"(?=[ ]?(?:[^\w\s'’-]|$)| (?:- |j'|(?:i|im|so|for|about|that|what|guys|all|everyone|je)\b))",
    re.IGNORECASE,
)
"""It stands apart from what follows, so that "wait, who?" has one and "wait by the door" does not."""

TO_A_PLAYER = re.compile(
    _any_of(
        """
        (?:can|could|shall|should) we (?:pause|stop (?:here|for)|continue|skip|move on|wrap|assume|say|pick)
        (?:are )?you still (?:there|around|up)|be back (?:in|after|later|soon|tomorrow)
        back (?:later|tonight|tomorrow)|, back (?:soon|shortly)
        (?:to head out|sign off|log off) (?:soon|now|early)
        charge my phone|in[ -]game$|if that makes sense|thanks for (?:the game|playing)|^(?:oof|wait what)$
        just got (?:home|back)|sure thing|ready when you are|you can go
        ^your move|i rolled|rolling now|how (?:much|many) (?:hp|xp|dice)
        (?:need|have) to (?:go )?(?:make dinner|eat|study|work)|see that coming
        muss (?:kurz weg|los)|bis morgen
        do you (?:want|mind|wanna) (?:me )?to|(?:is|if) that(?:'s)? (?:ok|okay|alright)
        i meant(?! (?:every|it|what|no))|^meant|did you mean|meant (?:to (?:say|type|write)|for the)
        works for me|fine (?:by|with) me|up to you|you're up|take your time|feel free|let me know
        what did i miss|i (?:love|loved) (?:this|that)|love (?:this|it)
        (?:have|need|got) to (?:go|leave|run|sleep|log off) (?:soon|now|in [0-9]{1,2}|for (?:a bit|the night))
        (?:going|heading|off) to bed|see (?:you|ya) (?:tomorrow|later|next week)
        (?:i'm|im|still|stuck) at work|work (?:was|is|got) (?:busy|crazy)|this weekend|just to be clear
        i'll (?:post|reply|write|edit|fix|be back)|^edited|je reviens|^(?:c'est )?à toi|ça (?:te|vous) va
        je voulais dire|te toca|quise decir|me tengo que ir|tengo que irme|quis dizer
        vou (?:jantar|almoçar|dormir)|tenho que sair|ich meinte|bin (?:kurz weg|wieder da|zurück)|я отойду
        скоро вернусь
        """,
        """
        我去吃|我先下|少々お待ち|戻りました
        """,
    ),
    re.IGNORECASE,
)
"""Ordinary words, which tell only when they are in brackets."""

OF_THE_TABLE = re.compile(
    _any_of(
        """
        u|ur|rn|(?:post|edit|ping|lagg?)(?:s|ed|ing)?|typing|writing|repl(?:y|ies|ying)|sessions?|bot|channel
        server|thread|gm|dm|modifiers?|stats|initiative|guys|everyone|homework|exams?|class|at work
        perso|séance|boulot|réponds|à qui|sesión|clase|ficha|dados|tirada|(?:me|te) toca|sessão|aula|gente
        würfeln|arbeit|dran|пост|бот|кубы|ща|сек|отвечу|отпишу
        """,
        """
        骰|下班|上班|ダイス|セッション|ロール
        """,
    ),
    re.IGNORECASE,
)
"""Stories have these too, so they are only ever grounds for a guess."""

APOLOGY = re.compile(
    _any_of(
        """
        (?:i'?m )?(?:so )?sorry|oops|whoops|my bad|désolée?|oups|perdón|ups|desculpa|foi mal|entschuldigung
        """,
        """
        抱歉|不好意思|すみません|すいません
        """,
    )
    + r"(?: ?[,!，、！]| (?:for|about|was|had|just|pour|por|pela|pelo|für)\b)",
    re.IGNORECASE,
)

CONVERSATION = re.compile(
    _any_of(
        """
        i'?m(?! (?!going|leaving|dying|crying|loving)[a-z]{2,12}ing)|i'll|i've|i'd|you're|we're|that's
        that (?:was|works|makes sense)|this is (?:so|such|getting|great|fine|fun|amazing|adorable|cute)
        (?:can|could|shall|should) we|not sure if|assuming (?:that|we|i|you)|love that|i can edit
        i can change (?:it|that)
        (?:one|just a|give me a) (?:moment|minute|min|second)(?=,|$)|(?:good|fair) (?:point|catch|call|idea)
        it's (?:fine|ok|okay|late|getting late)
        i (?:think|thought|forgot|guess|assume|mean|love|didn't|did not|don't)
        i (?:have|got) (?:class|work|an? (?:exam|meeting))|(?:are|do|did|were) (?:we|you)
        (?:do|can|should|am) i|is (?:it|this|that|there|anyone|the .{1,40} or)
        (?:who|what|what time|where|when|how) (?:is|are|has|was|do|does|did)|let's
        je (?:dois|pense|croyais|vais (?:manger|dormir))|j'(?:ai|avais) (?:oublié|pas)|c'est (?:bon|à)
        no puedo|tengo (?:clase|examen)|não (?:posso|vou poder)|esqueci|ich muss
        """,
        """
        我们(?:明天|下次)
        """,
    ),
    re.IGNORECASE,
)
"""A remark opens like this, and an action does not. So may a character's thought."""

SPEAKER_OR_HEARER = re.compile(
    r"\b(?:i|me|my|we|you|your|je|tu|vous|eu|ich|du|wir|я|ты|мы)\b|我", re.IGNORECASE
)
SOMEONE_ELSE = re.compile(r"\b(?:he|him|his|she|her|they|them|elle|él|ella|ele|ela|он|она)\b", re.IGNORECASE)
