"""The text that a glyph's name stands for: the Adobe Glyph List, and what TeX's fonts add."""

import re
from functools import lru_cache

# Computer Modern's and the AMS's symbols, and a few names from font editors, as pypdf reads them.
_UNLISTED_PAIRS = (
    "Dbar=Đ FFIsmall=ffi FFLsmall=ffl FFsmall=ff FIsmall=fi FLsmall=fl Finv=Ⅎ Germandbls=ẞ "
    "Germandblssmall=ß Gmir=⅁ Ifractur=ℑ Omegainv=℧ Rfractur=ℜ SS=ẞ SSsmall=ß Togonek=Ţ Yen=¥ "
    "angbracketleft=⟨ angbracketright=⟩ anglearc=⊾ anticlockwise=⟲ approxorequal=≊ "
    "archleftdown=↶ archrightdown=↷ arrowbothv=↕ arrowbt=↓ arrowdblbothv=⇕ arrowdblbt=⇓ "
    "arrowdbldownbt=⇓ arrowdbltp=⇑ arrowdbluptop=⇑ arrowdownbt=↓ arrowhookleft=↪ "
    "arrowhookright=↩ arrowleftbothalf=↽ arrowlefttophalf=↼ arrownortheast=↗ arrownorthwest=↖ "
    "arrowparrleftright=⇆ arrowparrrightleft=⇄ arrowrightbothalf=⇁ arrowrighttophalf=⇀ "
    "arrowsoutheast=↘ arrowsouthwest=↙ arrowtailleft=↢ arrowtailright=↣ arrowtp=↑ "
    "arrowtripleleft=⇚ arrowtripleright=⇛ arrowuptp=↑ asteriskcentered=∗ bardbl=‖ beth=ℶ "
    "bracketleftmid=[ bracketrightmid=] ceilingleft=⌈ ceilingright=⌉ circleR=Ⓡ circleS=Ⓢ "
    "circleasterisk=⊛ circlecopyrt=© circledivide=⊘ circledot=⊙ circledotdisplay=⨀ "
    "circledotdisplaystyle=⨀ circledottext=⨀ circledottextstyle=⨀ circleequal=⊜ "
    "circleintegraldisplaystyle=∮ circleintegraltextstyle=∮ circleminus=⊖ "
    "circlemultiplydisplay=⨂ circlemultiplydisplaystyle=⨂ circlemultiplytext=⨂ "
    "circlemultiplytextstyle=⨂ circleplusdisplay=⨁ circleplusdisplaystyle=⨁ circleplustext=⨁ "
    "circleplustextstyle=⨁ circlering=⊚ circumflexWide=^ circumflexWider=^ circumflexWidest=^ "
    "clockwise=⟳ contintegral=∮ coproduct=∐ coproductdisplaystyle=∐ coproducttextstyle=∐ "
    "ct=ct curlyleft=↫ curlyright=↬ cwm=\u200b daleth=ℸ dbar=đ dblarrowdwn=⇊ "
    "dblarrowheadleft=↞ dblarrowheadright=↠ dblbracketleft=⟦ dblbracketright=⟧ defines=≜ "
    "diameter=⌀ diamondmath=⋄ diamondsolid=◆ difference=≏ dividemultiply=⋇ downfall=⋎ "
    "eightsans=𝟪 ell=ℓ epsilon1=ϵ epsiloninv=϶ equaldotleftright=≒ equaldotrightleft=≓ "
    "equalorfollows=⋟ equalorsimilar=≂ equalsdots=≑ equivasymptotic=≍ fivesans=𝟧 flat=♭ "
    "floorleft=⌊ floorright=⌋ follownotdbleqv=⪺ follownotslnteql=⪶ followornoteqvlnt=⋩ "
    "follows=≻ followsequal=≽ followsorcurly=≽ followsorequal=≿ forcesbar=⊪ foursans=𝟦 "
    "geomequivalent=≎ greatermuch=≫ guillemetleft=« guillemetright=» harpoondownleft=⇃ "
    "harpoondownright=⇂ harpoonleftright=⇋ harpoonrightleft=⇌ harpoonupleft=↿ "
    "harpoonupright=↾ hat=ˆ hyphenchar=- hyphenminus=- hyphensoft=\u00ad "
    "integraldisplaystyle=∫ integraltextstyle=∫ intercal=⊺ interrobang=‽ interrobangdown=⸘ "
    "intersectiondisplay=⋂ intersectiondisplaystyle=⋂ intersectionsq=⊓ intersectiontext=⋂ "
    "intersectiontextstyle=⋂ kra=ĸ latticetop=⊤ lessdbleqlgreater=⪋ lessdblequal=≦ "
    "lessequalgreater=⋚ lessmuch=≪ lessnotdblequal=≨ lessorapproxeql=⪅ lessorequalslant=⩽ "
    "lessornotdbleql=≨ lessornotequal=≨ lessorsimilar=≲ logicalanddisplay=⋀ "
    "logicalanddisplaystyle=⋀ logicalandtext=⋀ logicalandtextstyle=⋀ logicalordisplay=⋁ "
    "logicalordisplaystyle=⋁ logicalortext=⋁ logicalortextstyle=⋁ longdbls=ſſ longsh=ſh "
    "longsi=ſi longsl=ſl longst=ſt lscript=𝓁 mapsto=↦ multicloseleft=⋉ multicloseright=⋊ "
    "multiopenleft=⋋ multiopenright=⋌ natural=♮ negationslash=⁄ ninesans=𝟫 notapproxequal=≇ "
    "notarrowboth=↮ notarrowleft=↚ notarrowright=↛ notbar=∤ notdblarrowboth=⇎ "
    "notdblarrowleft=⇍ notdblarrowright=⇏ notfollows=⊁ notfollowsoreql=⋡ notforces=⊮ "
    "notforcesextra=⊯ notgreaterequal=≱ notlessequal=≰ notsatisfies=⊭ notsimilar=≁ "
    "notsubseteql=⊈ notsubsetoreql=⊊ notsuperseteql=⊉ notsupersetoreql=⊋ nottriangeqlleft=⋬ "
    "nottriangeqlright=⋭ nottriangleleft=⋪ nottriangleright=⋫ notturnstile=⊬ onesans=𝟣 "
    "orunderscore=⊻ owner=∋ parenleftmid=( parenrightmid=) pi1=ϖ planckover2pi=ℏ "
    "planckover2pi1=ℏ precedenotdbleqv=⪹ precedenotslnteql=⪵ precedeornoteqvlnt=⋨ "
    "precedesequal=≼ precedesorcurly=≼ prime=′ primereverse=‵ productdisplaystyle=∏ "
    "producttextstyle=∏ punctdash=— radicalbt=√ rangedash=– revasymptequal=⋍ revsimilar=∽ "
    "rho1=ϱ rightanglene=⌝ rightanglenw=⌜ rightanglese=⌟ rightanglesw=⌞ ringingBell=🕭 "
    "satisfies=⊨ sevensans=𝟩 sharp=♯ similarequal=≃ sixsans=𝟨 slurabove=⌢ slurbelow=⌣ "
    "square=□ squaredot=⊡ squareminus=⊟ squaremultiply=⊠ squareplus=⊞ squaresolid=■ "
    "squareuniondisplaystyle=⨆ squareuniontextstyle=⨆ squiggleleftright=↭ squiggleright=↝ "
    "st=st star=⋆ subsetdblequal=⫅ subsetnoteql=⊊ subsetornotdbleql=⫋ subsetsqequal=⊑ "
    "summationdisplaystyle=∑ summationtextstyle=∑ supersetdbl=⋑ supersetdblequal=⫆ "
    "supersetnoteql=⊋ supersetornotdbleql=⫌ supersetsqequal=⊒ threesans=𝟥 tie=⁀ tildeWide=˜ "
    "tildeWider=˜ tildeWidest=˜ tildewide=~ tildewider=~ tildewidest=~ triangle=∆ "
    "triangledownsld=▼ triangleinv=▽ triangleleft=◁ triangleleftequal=⊴ triangleleftsld=◀ "
    "triangleright=⊿ trianglerightequal=⊵ trianglerightsld=▶ trianglesolid=▲ turnstileleft=⊣ "
    "turnstileright=⊢ twosans=𝟤 uniondisplay=⋃ uniondisplaystyle=⋃ unionmulti=⨄ "
    "unionplusdisplaystyle=⨄ unionplustextstyle=⨄ unionsq=⊔ unionsqdisplay=⨆ unionsqtext=⨆ "
    "uniontext=⋃ uniontextstyle=⋃ uprise=⋏ vector=\u20d7 vextenddouble=‖ vextendsingle=⏐ "
    "visiblespace=␣ visualspace=␣ wreathproduct=≀ zerosans=𝟢 "
)
_UNLISTED = dict(pair.split("=", 1) for pair in _UNLISTED_PAIRS.split(" ") if pair)
_SIZE = re.compile(r"(?:[bB]igg?|text|display|wide|wider|widest)$")
"""TeX has delimiters, operators and accents in several sizes, such as `parenleftBig`."""
_NAMED_BY_CODE = re.compile(r"a(0|[1-9][0-9]{0,2})")
"""pdfTeX names the glyphs of its bitmap fonts so."""
_NAMES_REMEMBERED = 4096


@lru_cache(_NAMES_REMEMBERED)
def text_of_glyph_name(name: str, *, is_dingbats: bool = False) -> str:
    """As the list's specification reads `/f_i`, `/a.sc` and `/uni20AC`. Nothing if unknown."""
    parts = name[1:].partition(".")[0].split("_")
    return "".join(_text_of_component(part, is_dingbats) for part in parts)


def _text_of_component(name: str, is_dingbats: bool) -> str:
    from fontTools import agl  # In a browser this is a download, which plain encodings are spared.

    if spelt := re.fullmatch(r"uni((?:[0-9A-F]{4})+)", name):
        # The specification forbids surrogate pairs here, but fonts have them.
        return bytes.fromhex(spelt[1]).decode("utf-16-be", "replace")
    for candidate in (name, _SIZE.sub("", name)):
        if text := agl.toUnicode(candidate, is_dingbats) or _UNLISTED.get(candidate):
            return text
    by_code = _NAMED_BY_CODE.fullmatch(name)
    return chr(int(by_code[1])) if by_code and int(by_code[1]) < 256 else ""
