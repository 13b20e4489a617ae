//! ISO 4217 codes by the names that people use.

use atlan_core::text::fold;

const NAMES: &str = "\
USD dollar|us dollar|u.s. dollar|american dollar|united states dollar|buck|$|美元|美金
EUR euro|€|欧元
GBP pound|british pound|pound sterling|sterling|quid|£|英镑
CNY yuan|chinese yuan|chinese renminbi|renminbi|rmb|人民币|元
JPY yen|japanese yen|日元|日币
HKD hong kong dollar|港币|港元
TWD taiwan dollar|台币|新台币
MOP pataca|澳门元|澳门币
CAD canadian dollar|加元|加币|加拿大元
AUD australian dollar|aussie dollar|澳元|澳币|澳大利亚元
NZD new zealand dollar|纽币|新西兰元
SGD singapore dollar|新币|新加坡元
CHF franc|swiss franc|法郎|瑞士法郎
KRW won|korean won|south korean won|韩元|韩币
INR rupee|indian rupee|卢比|印度卢比
PKR pakistani rupee|巴基斯坦卢比
IDR rupiah|indonesian rupiah|印尼盾
RUB ruble|rouble|russian ruble|卢布|俄罗斯卢布
MXN peso|mexican peso|比索|墨西哥比索
PHP philippine peso|菲律宾比索
ARS argentine peso|阿根廷比索
BRL real|reais|brazilian real|雷亚尔
THB baht|thai baht|泰铢
VND dong|vietnamese dong|越南盾
MYR ringgit|malaysian ringgit|林吉特|马币
TRY lira|turkish lira|里拉
ZAR rand|south african rand|兰特
SEK krona|kronor|swedish krona|swedish kronor|瑞典克朗
NOK norwegian krone|norwegian kroner|挪威克朗
DKK danish krone|danish kroner|丹麦克朗
PLN zloty|polish zloty|兹罗提
CZK koruna|czech koruna|捷克克朗
HUF forint|hungarian forint|福林
ILS shekel|israeli shekel|谢克尔
AED dirham|uae dirham|迪拉姆
SAR riyal|saudi riyal|里亚尔
EGP egyptian pound|埃及镑
NGN naira|nigerian naira|奈拉";

/// A currency that is listed here, by its name or its code.
pub fn known(name: &str) -> Option<&'static str> {
    let name = fold(name);
    let singular = name.strip_suffix('s').unwrap_or(&name);
    let mut rows = NAMES.lines().filter_map(|row| row.split_once(' '));
    rows.find(|(code, names)| {
        code.eq_ignore_ascii_case(&name) || names.split('|').any(|known| known == name || known == singular)
    })
    .map(|(code, _)| code)
}

/// Any three letters pass as a code; the service knows more than are listed here.
pub fn code(name: &str) -> Option<String> {
    let folded = fold(name);
    known(name).map(Into::into).or_else(|| {
        (folded.len() == 3 && folded.chars().all(|c| c.is_ascii_alphabetic())).then(|| folded.to_uppercase())
    })
}
