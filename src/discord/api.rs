//! How the bot reaches Discord's HTTP API.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use reqwest::Certificate;
use serenity::all::{ApplicationId, Http, HttpBuilder, LightMethod, Request, Route};
use tokio::time::Instant;

use crate::referee::clock::Clock;
use crate::referee::lock;

const TIMEOUT: Duration = Duration::from_secs(20);

/// Why no client could be made.
#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error("SSL_CERT_FILE names {0}, which could not be read: {1}.")]
    Unreadable(PathBuf, std::io::Error),
    #[error("SSL_CERT_FILE names {0}, which holds no certificate in PEM form.")]
    NoCertificate(PathBuf),
    #[error("No HTTP client could be made: {0}.")]
    Client(#[from] reqwest::Error),
}

/// The way to Discord, and the bot's token.
pub struct Api {
    /// It honours `HTTPS_PROXY`, `NO_PROXY` and `SSL_CERT_FILE`, unless there is a `base`.
    pub web: reqwest::Client,
    token: String,
    /// A proxy of the API that takes Discord's place, and does the rate limiting.
    base: Option<String>,
}

/// Until when Discord has told the whole bot to send nothing.
#[derive(Clone, Default)]
pub struct GlobalLimit(Arc<Mutex<Option<Instant>>>);

impl GlobalLimit {
    pub fn until(&self) -> Option<Instant> {
        *lock(&self.0)
    }
}

impl Api {
    pub fn new(token: &str, base: Option<&str>) -> Result<Self, ApiError> {
        let mut web = reqwest::Client::builder().timeout(TIMEOUT);
        if base.is_some() {
            web = web.no_proxy();
        }
        let uses_tls = base.is_none_or(|base| base.starts_with("https:"));
        let bundle = std::env::var_os("SSL_CERT_FILE").filter(|path| !path.is_empty());
        if uses_tls && let Some(bundle) = bundle {
            web = web.tls_built_in_root_certs(false);
            for certificate in read_certificates(bundle.into())? {
                web = web.add_root_certificate(certificate);
            }
        }
        Ok(Self {
            web: web.build()?,
            token: token.to_owned(),
            base: base.map(|base| base.trim_end_matches('/').to_owned()),
        })
    }

    /// Whether keeping to Discord's rates is up to this process.
    pub fn is_direct(&self) -> bool {
        self.base.is_none()
    }

    fn http(&self) -> Http {
        let http = HttpBuilder::new(&self.token).client(self.web.clone());
        match &self.base {
            // serenity ignores a proxy, and sends the token to Discord, unless its limiter is off.
            Some(base) => http.proxy(base).ratelimiter_disabled(true).build(),
            None => http.build(),
        }
    }

    /// Whose token it is.
    pub async fn application(&self) -> serenity::Result<ApplicationId> {
        Ok(self.http().get_current_application_info().await?.id)
    }

    /// The client for all but replies, and what it learns of the limit on the whole bot.
    pub fn shared(&self) -> (Http, GlobalLimit) {
        let mut http = self.http();
        let limit = GlobalLimit::default();
        if let Some(limiter) = &mut http.ratelimiter {
            let limit = limit.clone();
            limiter.set_ratelimit_callback(Box::new(move |refusal| {
                if refusal.global {
                    *lock(&limit.0) = Some(Instant::now() + refusal.timeout);
                }
            }));
        }
        (http, limit)
    }

    /// A client for one interaction. serenity would keep a bucket for each for ever, and would
    /// make every deferred reply wait out the 429 of any one.
    pub fn for_one_reply(&self, application: ApplicationId) -> Http {
        let http = self.http();
        http.set_application_id(application);
        http
    }
}

fn read_certificates(path: PathBuf) -> Result<Vec<Certificate>, ApiError> {
    let pem = match std::fs::read(&path) {
        Ok(pem) => pem,
        Err(cause) => return Err(ApiError::Unreadable(path, cause)),
    };
    match Certificate::from_pem_bundle(&pem) {
        Ok(certificates) if !certificates.is_empty() => Ok(certificates),
        _ => Err(ApiError::NoCertificate(path)),
    }
}

/// Drops the rate limiter's buckets that are not in use and whose window is over.
pub async fn forget_idle_buckets(http: &Http) {
    let Some(limiter) = &http.ratelimiter else {
        return;
    };
    let now = SystemTime::now();
    limiter
        .routes()
        .write()
        .await
        .retain(|_, bucket| match Arc::get_mut(bucket) {
            Some(unused) => unused.get_mut().reset().is_some_and(|reset| reset > now),
            None => true,
        });
}

/// Tells the clock the time that Discord puts on a response.
pub async fn ask_the_time(http: &Http, clock: &Clock) -> serenity::Result<()> {
    let asked = Instant::now();
    let response = http
        .request(Request::new(Route::Gateway, LightMethod::Get))
        .await?;
    let header = response.headers().get(reqwest::header::DATE);
    let parser = jiff::fmt::rfc2822::DateTimeParser::new();
    if let Some(date) = header.and_then(|date| parser.parse_timestamp(date.as_bytes()).ok()) {
        clock.hear_discord(date, asked.elapsed());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serenity::all::ChannelId;

    use super::*;

    #[tokio::test]
    async fn only_the_buckets_that_are_in_use_are_kept() {
        let (http, _) = Api {
            web: reqwest::Client::new(),
            token: "token".into(),
            base: None,
        }
        .shared();
        let routes = http.ratelimiter.as_ref().unwrap().routes();
        let bucket_of = |channel| {
            Route::ChannelMessages {
                channel_id: ChannelId::new(channel),
            }
            .ratelimiting_bucket()
        };
        for channel in 1..=100 {
            routes.write().await.entry(bucket_of(channel)).or_default();
        }
        let _in_use = routes.read().await[&bucket_of(7)].clone();
        forget_idle_buckets(&http).await;
        assert_eq!(
            Vec::from_iter(routes.read().await.keys().copied()),
            [bucket_of(7)]
        );
    }
}
