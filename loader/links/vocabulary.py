"""The words that matching knows, all folded."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Too small to stand for a title in an id.
SMALL_WORDS = _words("a an and are at by can do does for from how in is of on the to towards what with")
# A title made of only these heads many unrelated items.
ROUTINE_WORDS = _words(
    "a abstract abstracts acknowledgements acknowledgments afterword an and announcement announcements "
    "answer appendix article author authors back bibliography board book books brief chair chairs chapter "
    "chief column comment commentary comments conclusion conclusions contents contributors corner "
    "correction corrections correspondence corrigendum cover discussion editor editorial editors epilogue "
    "errata erratum foreword from front general guest highlights in index information introduction issue "
    "letter letters matter message news note notes obituary of overview page poster posters preface "
    "president proceedings program question readme received references rejoinder replies reply report "
    "respond response review reviewers reviews s section session special subject summary table the this "
    "title to untitled view views welcome"
)
# So many researchers share these family names that initials say next to nothing.
COMMON_FAMILIES = _words(
    "ahmed ali bai cai cao chan chang chen cheng cho choi chung dai das deng ding dong du fan fang feng "
    "fu gao gu guo gupta han he ho hong hsu hu huang hwang ito jain jeong jia jiang jin jung kang kato "
    "khan kim kobayashi kumar kwon lai lee li liang liao lim lin liu lu luo lv ma meng nakamura ng nguyen "
    "oh pan park patel peng qin ren sato shah sharma shen shi shin singh song su sun suzuki takahashi tan "
    "tanaka tang tian tran tsai wang watanabe wei wong wu xia xiao xie xu yamamoto yan yang yao ye yin "
    "yoon yu yuan zeng zhang zhao zheng zhong zhou zhu zou"
)
# Abbreviations of a venue may leave these out.
VENUE_FILLERS = _words(
    "the of and on in for de la et fur und proceedings proc annual advances adv international int intl"
)
MEETING_WORDS = _words("conference conf workshop workshops symposium symp congress meeting")
