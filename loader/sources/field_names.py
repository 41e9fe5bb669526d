"""What exports and people call each field, in a column's header or a key."""

import re
from functools import lru_cache

from kg.loader.sources.exports.json_formats import FORMATS
from kg.loader.sources.further_fields import AMBIGUOUS, FURTHER
from kg.loader.text.folding import fold

# Without spaces, best first.
_ENGLISH = {
    "id": "kgid citationkey citekey bibtexkey id key paperid recordid lensid publicationid centralid workid openalexid",
    "title": "title articletitle documenttitle itemtitle papertitle primarytitle titleprimary titles displayname "
    "originaltitle translatedtitle originalforeigntitle",
    "authors": "authorfullnames authors author authornames authorname authorsprimary primaryauthors authorstring "
    "creators creator",
    "collective_authors": "collectiveauthors",
    "editors": "editorfullnames editors editor bookeditors",
    "year": "year publicationyear pubyear yearpublished publishedyear yearofpublication issued date "
    "publicationdate datepublished published coverdate dateofpublication pubdate",
    "venue": "venueedition venue journal journaltitle journalname booktitle containertitle sourcetitle "
    "publicationtitle journalbook sourcetitleanthologytitle anthologytitle periodicalfull periodical pubtitle "
    "proceedingstitle publicationname "
    "secondarytitle titlesecondary periodicalabbrev publication publishedin conference conferencename "
    "conferencetitle school institution",
    "volume": "volume journalvolume vol volumenumber",
    "issue": "issue journalissue issuenumber number",
    "pages": "pages page pagerange pagination",
    "first_page": "firstpage startpage pagestart beginningpage",
    "last_page": "lastpage endpage pageend endingpage otherpages",
    "kind": "kind entrytype itemtype referencetype documenttype doctype contenttype publicationtype type "
    "documentidentifier",
    "doi": "doi itemdoi doilink doiurl digitalobjectidentifier doidoi",
    "arxiv": "arxiv arxivid eprint",
    "pmid": "pmid pubmedid medlinepmid",
    "url": "url link articleurl documenturl externalurl sourceurls sourcelinkout fulltextlink plink links "
    "pdflink pdfurl",
    "issn": "issn issns eissn issnisbn isbnissn",
    "publisher": "publisher publishers publishername bookpublisher",
    "times_cited": "timescited timescitedwoscore timescitedalldatabases citedby citedbycount citationcount "
    "citingworkscount scholarlycitationscount articlecitationcount isreferencedbycount cites citations",
    "notes": "notes annote annotation researchnotes personalnotes mynotes asreviewnote exportednotes",
    "extra": "extra note",  # Zotero's and BibTeX's field for all else, such as a PMID
    "abstract": "abstract abstractnote abstracts abstracttext paperabstract summary originalabstract",
    "text": "text fulltext body content",
    "references": "references citedreferences reference referencelist referencedworks referenceids bibliography",
    "tags": "tags tag keywords keyword authorkeywords manualtags automatictags indexkeywords keywordsplus "
    "ieeeterms meshterms meshheadings subjects subjectterms descriptors identifierkeyword identifierkeywords "
    "emtreemedicalindextermsmajorfocus emtreemedicalindexterms emtreedrugindextermsmajorfocus emtreedrugindexterms",
    "attachments": "file files fileattachments attachments pdf",
} | {
    field: " ".join(name for name in (field, each.bibtex, each.csl, each.columns) if name not in AMBIGUOUS)
    for field, each in FURTHER.items()
}
_OTHER_LANGUAGES = {
    "title": "titel titre título títol titolo tytuł název názov naslov titlu cím tittel otsikko nimeke başlık judul "
    "tiêuđề pavadinimas название названиестатьи заглавие заголовок назва наслов τίτλος כותרת عنوان العنوان शीर्षक "
    "ชื่อเรื่อง 题名 题目 标题 篇名 论文题目 題名 題目 標題 タイトル 論文名 表題 제목 논문명",
    "authors": "autor autoren autorin autorinnen verfasser auteur auteurs autores autora autore autori autorzy autoři "
    "szerző szerzők författare forfatter forfattere tekijä tekijät kirjoittaja yazar yazarlar penulis tácgiả autorius "
    "autoriai автор авторы автори аутор συγγραφέας συγγραφείς מחבר מחברים مؤلف المؤلف المؤلفون نویسنده نویسندگان लेखक "
    "ผู้แต่ง 作者 著者 著者名 저자 저자명",
    "year": "jahr erscheinungsjahr publikationsjahr année annéedepublication año añodepublicación anodepublicação anno "
    "anul jaar rok rokwydania rokvydání godina év år vuosi yıl yayınyılı tahun năm metai год годиздания годпубликации "
    "рік година έτος שנה سنة السنة سال वर्ष ปี 年 年份 发表年份 出版年 発行年 연도 년도 발행년도 발행연도 "
    "datum fecha дата 发表时间",
    "venue": "zeitschrift fachzeitschrift revue revista periódico rivista tijdschrift czasopismo časopis folyóirat "
    "tidskrift tidsskrift lehti dergi jurnal tạpchí žurnalas журнал περιοδικό כתבעת مجلة المجلة مجله पत्रिका วารสาร "
    "期刊 刊名 期刊名称 文献来源 source-文献来源 雑誌名 掲載誌 収録刊行物 학술지 학술지명 저널 "
    "quelle fuente источник 来源",
    "volume": "jahrgang band tome volumen tom ročník cilt том τόμος 卷 巻 권",
    "issue": "heft ausgabe fascicolo zeszyt sayı выпуск випуск τεύχος 期 号 호",
    "pages": "seiten páginas pagine strony strany oldalak sidor sider sivut sayfalar страницы сторінки σελίδες 页码 "
    "頁碼 ページ 페이지",
    "abstract": "zusammenfassung kurzfassung résumé resumen resumo resum riassunto samenvatting streszczenie abstrakt "
    "anotace sažetak povzetek rezumat absztrakt összefoglaló sammanfattning sammendrag tiivistelmä özet abstrak tómtắt "
    "santrauka аннотация анотація реферат резюме περίληψη תקציר ملخص الملخص چکیده सारांश บทคัดย่อ 摘要 抄録 要旨 概要 "
    "초록 요약",
    "kind": "来源库 来源数据库 文献类型",
    "editors": "herausgeber éditeurs editores редактор 编者",
    "publisher": "verlag éditeur editorial editora uitgever wydawnictwo издательство 出版社 出版者 출판사",
    "times_cited": "被引 被引频次 被引量 引用次数",
    "notes": "notizen notas anmerkungen заметки 笔记 备注 メモ 메모",
    "text": "volltext texte texto testo tekst текст 全文 正文 本文 본문",
    "references": "literaturverzeichnis bibliographie referencias bibliografia списоклитературы 参考文献 참고문헌",
    "tags": "schlagwörter schlagworte stichwörter schlüsselwörter motsclés motsclefs palabrasclave palavraschave "
    "parolechiave trefwoorden słowakluczowe klíčováslova ključneriječi cuvintecheie kulcsszavak nyckelord nøgleord "
    "nøkkelord avainsanat anahtarkelimeler katakunci từkhóa ключевыеслова ключовіслова λέξειςκλειδιά מילותמפתח "
    "الكلماتالمفتاحية คำสำคัญ 关键词 关键字 關鍵詞 關鍵字 キーワード 키워드 주제어",
}
# The fields to which all their names contribute. The others take the best one that is filled.
GATHERED = frozenset({"tags", "issn", "notes", "extra", "doi", "year", "attachments"})
# Columns that hold some of the authors, by their place in the list. `Author 2` has its number.
FIRST_AUTHOR, _CO_AUTHORS, LAST_AUTHOR = 1, 1000, 2000
_AUTHOR_PLACES = {
    FIRST_AUTHOR: "firstauthor leadauthor mainauthor primaryauthor erstautor premierauteur primerautor "
    "первыйавтор 第一作者",
    2: "secondauthor",
    3: "thirdauthor",
    4: "fourthauthor",
    _CO_AUTHORS: "coauthor coauthors otherauthors additionalauthors koautoren coautoren mitautoren weitereautoren "
    "coauteurs coautores coautori współautorzy соавторы 其他作者 共著者 공저자",
    LAST_AUTHOR: "lastauthor seniorauthor",
}
_NUMBERED = re.compile(r"(\d{1,3})(?:st|nd|rd|th)?(\D+)|(\D+)(\d{1,3})(?:name)?")


def _key(name: str) -> str:
    return fold(name).replace(" ", "")


def _names(field: str) -> list[str]:
    paths = (path for form in FORMATS for path in form.fields.get(field, "").split() if "." in path.partition("~")[0])
    return [*_ENGLISH[field].split(), *paths, *_OTHER_LANGUAGES.get(field, "").split()]


_FIELDS = {
    _key(name): (field, rank) for field in _ENGLISH for rank, name in reversed(list(enumerate(_names(field))))
} | {_key(name): ("some_authors", place) for place, names in _AUTHOR_PLACES.items() for name in names.split()}
# Web of Science's columns for its regional databases, such as `Article Title - Chinese`.
_IN_LANGUAGE = re.compile("(.+)(?:chinese|korean|russian|spanish|portuguese|arabic|english|scielo|otherlanguages?)")
_WORST_RANK = 1000
LONGEST_NAME = 60


@lru_cache(maxsize=4096)
def field_and_rank(name: object) -> tuple[str, int]:
    """The field that a name stands for, or an empty string. Of two names for one field, the lower rank wins."""
    if len(str(name)) > LONGEST_NAME:  # the search for a table's header passes whole abstracts
        return "", 0
    key = _key(str(name))
    if key in _FIELDS:
        return _FIELDS[key]
    if numbered := _NUMBERED.fullmatch(key):
        field, rank = _FIELDS.get(numbered[2] or numbered[3], ("", 0))
        number = int(numbered[1] or numbered[4])
        if field == "authors" or (field, rank) == ("some_authors", _CO_AUTHORS):
            return "some_authors", number + (0 if field == "authors" else rank)
        return (field, _WORST_RANK + number) if field in GATHERED else ("", 0)
    if (translated := _IN_LANGUAGE.fullmatch(key)) and translated[1] in _FIELDS:
        return _FIELDS[translated[1]][0], _WORST_RANK
    if both := re.fullmatch(r"([A-Za-z]+)-([^ -~]+)", str(name)):  # CNKI's `Period-期`, where the Chinese is more exact
        return field_and_rank(both[2] if field_of(both[2]) else both[1])
    # Two names for one thing: `Journal/Conference`, `Titel (Title)`.
    parts = re.split(r"[/|(（]| or ", str(name))
    fields = {_FIELDS.get(_key(part), ("", 0))[0] for part in parts if len(parts) > 1}
    return (fields.pop(), _WORST_RANK) if len(fields) == 1 else ("", 0)


def field_of(name: str) -> str:
    """The field that a column or key of this name fills, or an empty string."""
    return field_and_rank(name)[0]
