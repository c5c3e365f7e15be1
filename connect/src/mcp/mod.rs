//! The MCP server, on standard input and output. The vault is opened by the first call that needs it.

mod catalog;
mod tools;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, InitializeResult,
    ListResourcesResult, ListToolsResult, PaginatedRequestParams, ReadResourceRequestParams, ReadResourceResponse,
    ReadResourceResult, Resource, ResourceContents, ServerCapabilities,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use rosemary_memory::Result;
use rosemary_memory::client::{Credential, Gate, Session};
use serde_json::json;

use crate::LARGEST_REQUEST;
use crate::mem0::{Params, invalid, reply};
use crate::work::{self, Requests, blocking, internal};
use catalog::{INSTRUCTIONS, Tool};

const PINNED: &str = "rosemary://memories/pinned";
const JSON: &str = "application/json";

struct Handler {
    gate: Gate,
    client: Option<String>,
    requests: Requests,
}

/// Serves the named client, or the vault's only one, until the input ends or `stop` is ready.
pub fn serve_mcp(gate: Gate, client: Option<String>, stop: impl Future<Output = ()>) -> Result<()> {
    let (handler, runtime) = (Handler { gate, client, requests: Requests::new() }, work::runtime()?);
    let serve = async {
        let (input, output) = rmcp::transport::stdio();
        match handler.serve(AsyncRwTransport::new_server(input, output).with_max_line_length(LARGEST_REQUEST)).await {
            Ok(running) => running.waiting().await.map(drop).map_err(internal),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(invalid(format!("The other program did not start an MCP session: {error}."))),
        }
    };
    let served = runtime.block_on(async {
        tokio::select! { served = serve => served, () = stop => Ok(()) }
    });
    // A thread that waits for standard input cannot be stopped.
    runtime.shutdown_background();
    served
}

impl Handler {
    async fn session(&self) -> Result<Session> {
        let (gate, name) = (self.gate.clone(), self.client.clone());
        blocking(move || gate.admit(name.map_or_else(|| gate.sole_client(), |name| Ok(Credential::Name(name)))?)).await
    }

    async fn call(&self, tool: Tool, params: Params) -> Result<serde_json::Value> {
        let _served = self.requests.enter()?;
        tools::call(tool, self.session().await?, params).await
    }

    async fn pinned(&self) -> Result<String> {
        let (_served, session) = (self.requests.enter()?, self.session().await?);
        Ok(json!({"results": reply::records(&blocking(move || session.pinned()).await?)}).to_string())
    }
}

type Answer<T> = std::result::Result<T, ErrorData>;

impl ServerHandler for Handler {
    fn get_info(&self) -> InitializeResult {
        InitializeResult::new(ServerCapabilities::builder().enable_tools().enable_resources().build())
            .with_server_info(Implementation::new("rosemary", env!("CARGO_PKG_VERSION")).with_title("Rosemary"))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Answer<ListToolsResult> {
        Ok(ListToolsResult::with_all_items(Tool::ALL.map(Tool::describe).into()))
    }

    /// A refusal is the tool's result, and no error of the protocol, so that the assistant reads it.
    async fn call_tool(&self, call: CallToolRequestParams, _: RequestContext<RoleServer>) -> Answer<CallToolResponse> {
        let unknown = || ErrorData::invalid_params("Rosemary has no tool of that name. List the tools.", None);
        let tool = Tool::ALL.into_iter().find(|tool| tool.name() == call.name).ok_or_else(unknown)?;
        let result = match self.call(tool, Params::new(call.arguments.unwrap_or_default())).await {
            Ok(value) => CallToolResult::structured(value),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(error.message)]),
        };
        Ok(result.into())
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Answer<ListResourcesResult> {
        let pinned = Resource::new(PINNED, "pinned_memories")
            .with_title("Pinned memories")
            .with_description("What the user wants every assistant to know, in every conversation.")
            .with_mime_type(JSON);
        Ok(ListResourcesResult::with_all_items(vec![pinned]))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Answer<ReadResourceResponse> {
        if request.uri != PINNED {
            return Err(ErrorData::resource_not_found(format!("Rosemary's one resource is {PINNED}."), None));
        }
        let pinned = self.pinned().await.map_err(|error| ErrorData::internal_error(error.message, None))?;
        Ok(ReadResourceResult::new(vec![ResourceContents::text(pinned, PINNED).with_mime_type(JSON)]).into())
    }
}
