//! The host's settings: `config.toml`, overridden by the environment. Everything about a game is
//! set in Discord.

use std::path::{Path, PathBuf};

use serde::Deserialize;

const DEFAULT_FILE: &str = "config.toml";

#[derive(Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub token: Option<String>,
    pub database: PathBuf,
    pub discord_api: Option<String>,
    pub daily_backups: usize,
    backup_folder: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("{0} could not be read: {1}.")]
    Unreadable(PathBuf, std::io::Error),
    #[error("{0} has a mistake on line {1}: {2}.")]
    Mistyped(PathBuf, usize, String),
    #[error("The Discord API setting must be a base URL, such as http://127.0.0.1:3000.")]
    Api,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            token: None,
            database: "catspaw.db".into(),
            discord_api: None,
            daily_backups: 7,
            backup_folder: None,
        }
    }
}

impl Config {
    /// A file that was asked for by name must be there; `config.toml` need not be.
    pub fn load(
        file: Option<&Path>,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, ConfigError> {
        let default_file = Path::new(DEFAULT_FILE);
        let mut config = match file {
            Some(file) => Self::read(file)?,
            None if default_file.exists() => Self::read(default_file)?,
            None => Self::default(),
        };
        let given = |value: String| Some(value.trim().to_owned()).filter(|value| !value.is_empty());
        let variable = |name| variable(name).and_then(given);
        config.token = variable("DISCORD_TOKEN").or(config.token.and_then(given));
        config.database = variable("CATSPAW_DATABASE").map_or(config.database, PathBuf::from);
        config.discord_api = variable("CATSPAW_DISCORD_API").or(config.discord_api.and_then(given));
        let is_web = |api: &str| {
            reqwest::Url::parse(api).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
        };
        if config.discord_api.as_deref().is_none_or(is_web) {
            Ok(config)
        } else {
            Err(ConfigError::Api)
        }
    }

    fn read(file: &Path) -> Result<Self, ConfigError> {
        match std::fs::read_to_string(file) {
            Ok(text) => Self::parse(file, &text),
            Err(cause) => Err(ConfigError::Unreadable(file.into(), cause)),
        }
    }

    /// toml's own report quotes the line, which may be the token's.
    fn parse(file: &Path, text: &str) -> Result<Self, ConfigError> {
        toml::from_str(text).map_err(|error: toml::de::Error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = text.as_bytes()[..start]
                .split(|byte| *byte == b'\n')
                .count();
            let mistake = error.message().trim().replace('\n', ", ");
            ConfigError::Mistyped(file.into(), line, mistake)
        })
    }

    /// Where the daily backups go.
    pub fn backup_folder(&self) -> PathBuf {
        self.backup_folder
            .clone()
            .unwrap_or_else(|| self.database.with_extension("backups"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/config.example.toml");

    #[test]
    fn the_example_holds_the_defaults_and_its_commented_settings_exist() {
        assert!(Config::load(Some(EXAMPLE.as_ref()), |_| None).unwrap() == Config::default());
        let uncommented = std::fs::read_to_string(EXAMPLE)
            .unwrap()
            .replace("#discord_api", "discord_api")
            .replace("#backup_", "backup_");
        let config = Config::parse(EXAMPLE.as_ref(), &uncommented).unwrap();
        assert!(config.discord_api.is_some() && config.backup_folder.is_some());
    }

    #[test]
    fn the_environment_overrides_the_file() {
        let config = Config::load(Some(EXAMPLE.as_ref()), |name| {
            (name == "CATSPAW_DATABASE").then(|| "other.db".into())
        })
        .unwrap();
        assert_eq!(
            (config.backup_folder(), config.database),
            ("other.backups".into(), "other.db".into())
        );
    }

    #[test]
    fn a_mistake_is_one_sentence_that_does_not_quote_the_token() {
        let words = |text| {
            Config::parse("c.toml".as_ref(), text)
                .err()
                .unwrap()
                .to_string()
        };
        assert!(
            words("\ndatabse = 'x'")
                .starts_with("c.toml has a mistake on line 2: unknown field `databse`")
        );
        assert!(!words("token = hunter2.secret").contains("hunter2"));
    }
}
