//! Text for people, in English and Japanese. The wording is in `assets/locales`.

mod dialect;
pub mod keyword;

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use serde::{Deserialize, Serialize};

use crate::text::keyword::{Keyword, keywords};
pub use dialect::Dialect;

keywords! {
    #[derive(Default)]
    pub enum Language {
        #[default]
        English = "en",
        Japanese = "ja",
    }
}

impl Language {
    pub fn of_system() -> Self {
        match sys_locale::get_locale() {
            Some(locale) if locale.starts_with("ja") => Self::Japanese,
            _ => Self::English,
        }
    }

    /// The language's messages, in Fluent's format.
    pub fn catalog(self) -> &'static str {
        match self {
            Self::English => include_str!("../../assets/locales/en.ftl"),
            Self::Japanese => include_str!("../../assets/locales/ja.ftl"),
        }
    }

    /// The text of a message that has no arguments.
    pub fn say(self, key: &str) -> String {
        self.format(key, None)
    }

    /// The label of a keyword: the message `group-name`.
    pub fn label(self, group: &str, word: impl Keyword) -> String {
        self.say(&format!("{group}-{}", word.name()))
    }

    fn format(self, key: &str, arguments: Option<&FluentArgs>) -> String {
        static BUNDLES: LazyLock<[FluentBundle<FluentResource>; 2]> =
            LazyLock::new(|| [Language::English, Language::Japanese].map(Language::bundle));
        let bundle = &BUNDLES[self as usize];
        let pattern = bundle.get_message(key).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "the {} catalog lacks `{key}`", self.name());
        pattern.map_or_else(
            || key.to_owned(),
            |pattern| bundle.format_pattern(pattern, arguments, &mut Vec::new()).into_owned(),
        )
    }

    fn bundle(self) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(self.name().parse().into_iter().collect());
        // Fluent's Unicode isolation marks would be drawn as boxes.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(self.catalog().to_owned());
        bundle.add_resource_overriding(resource.unwrap_or_else(|(partial, _)| partial));
        bundle
    }
}

/// A key in the catalogs, with its arguments. The text is looked up only once the language is
/// known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Words", from = "Words")]
pub struct Message {
    pub key: Cow<'static, str>,
    pub arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Text(String),
    /// A number that can choose a plural form.
    Count(u64),
    Message(Message),
    Words(Words),
}

impl Message {
    pub fn say(&self, language: Language) -> String {
        let mut arguments = FluentArgs::new();
        for (name, argument) in &self.arguments {
            match argument {
                Argument::Text(text) => arguments.set(*name, text.as_str()),
                Argument::Count(count) => arguments.set(*name, *count),
                Argument::Message(inner) => arguments.set(*name, inner.say(language)),
                Argument::Words(words) => arguments.set(*name, words.get(language)),
            }
        }
        language.format(&self.key, Some(&arguments))
    }

    pub fn in_both_languages(&self) -> Words {
        Words { english: self.say(Language::English), japanese: self.say(Language::Japanese) }
    }

    /// The line of a file that the message is about, drawn for a terminal.
    pub fn snippet(&self) -> Option<&str> {
        self.arguments.iter().find_map(|argument| match argument {
            ("snippet", Argument::Text(text)) if !text.is_empty() => Some(text.as_str()),
            _ => None,
        })
    }
}

/// A message is sent to and from a job as its two texts.
impl From<Message> for Words {
    fn from(message: Message) -> Self {
        message.in_both_languages()
    }
}

impl From<Words> for Message {
    fn from(words: Words) -> Self {
        Self { key: "as-is".into(), arguments: vec![("text", Argument::Words(words))] }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.say(Language::English))
    }
}

macro_rules! arguments_from {
    ($($source:ty => |$value:ident| $argument:expr,)+) => {
        $(impl From<$source> for Argument {
            fn from($value: $source) -> Self {
                $argument
            }
        })+
    };
}
arguments_from! {
    String => |text| Self::Text(text),
    &String => |text| Self::Text(text.clone()),
    &str => |text| Self::Text(text.to_owned()),
    &std::path::Path => |path| Self::Text(shown(path)),
    std::io::Error => |error| Self::Text(error.to_string()),
    u16 => |count| Self::Count(count.into()),
    u32 => |count| Self::Count(count.into()),
    usize => |count| Self::Count(count as u64),
    Message => |message| Self::Message(message),
    Words => |words| Self::Words(words),
}

/// A path as the user knows it. In a browser, they know only a file's name.
pub fn shown(path: &std::path::Path) -> String {
    let name = path.file_name().filter(|_| cfg!(browser));
    name.unwrap_or(path.as_os_str()).display().to_string()
}

/// Builds a [`Message`] from its key in the catalogs and its arguments.
macro_rules! msg {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::Message {
            key: $key.into(),
            arguments: vec![$((stringify!($name), $crate::text::Argument::from($value))),*],
        }
    };
}
pub(crate) use msg;

/// An author's own text: one string for every language, or one for each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Words {
    pub english: String,
    pub japanese: String,
}

impl Words {
    /// The text in this language, or in the other if this one is empty.
    pub fn get(&self, language: Language) -> &str {
        let japanese = self.english.is_empty()
            || (language == Language::Japanese && !self.japanese.is_empty());
        if japanese { &self.japanese } else { &self.english }
    }

    pub fn get_mut(&mut self, language: Language) -> &mut String {
        match language {
            Language::English => &mut self.english,
            Language::Japanese => &mut self.japanese,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.english.is_empty() && self.japanese.is_empty()
    }
}
